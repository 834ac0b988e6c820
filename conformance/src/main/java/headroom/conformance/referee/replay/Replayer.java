package headroom.conformance.referee.replay;

import headroom.conformance.referee.Referee;
import headroom.conformance.referee.input.Job;
import headroom.conformance.referee.input.Setup;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;

/** The way in from outside the class loader. */
public final class Replayer implements Referee.Hadoop {
  @Override
  public String resourceTypes(Path scenario) throws IOException {
    var settings = HadoopConfig.of(Setup.read(scenario)).getValByRegex("^yarn\\.resource-types");
    settings.values().removeIf(String::isBlank);
    return settings.isEmpty() ? "" : new TreeMap<>(settings).toString();
  }

  @Override
  public Referee.Run run(Path scenario, Path out, Referee.Heartbeats heartbeats)
      throws IOException {
    Setup setup = Setup.read(scenario);
    List<Job> jobs = Job.readAll(setup.workload());
    try (var timeline = new Timeline(setup, jobs, heartbeats == Referee.Heartbeats.SKIP_IDLE)) {
      long startNanos = System.nanoTime();
      long endMs = timeline.run();
      long loopNanos = System.nanoTime() - startNanos;
      timeline.tables.write(out);
      return new Referee.Run(endMs, timeline.tables.containers.size(), loopNanos);
    }
  }
}
