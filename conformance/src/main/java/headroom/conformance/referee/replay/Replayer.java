package headroom.conformance.referee.replay;

import headroom.conformance.referee.Referee;
import headroom.conformance.referee.input.Job;
import headroom.conformance.referee.input.Setup;
import headroom.engine.RunInput;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.AppStream;
import headroom.planner.run.PreparedRun;
import headroom.planner.run.RunSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.util.YarnVersionInfo;

/** The way in from outside the class loader. */
public final class Replayer implements Referee.Hadoop {
  @Override
  public String version() {
    return YarnVersionInfo.getVersion();
  }

  @Override
  public String resourceTypes(Path scenario) throws IOException {
    var settings = HadoopConfig.of(Setup.read(scenario)).getValByRegex("^yarn\\.resource-types");
    settings.values().removeIf(String::isBlank);
    return settings.isEmpty() ? "" : new TreeMap<>(settings).toString();
  }

  @Override
  public Referee.Run run(Path scenario, Path out, Referee.Heartbeats heartbeats)
      throws IOException {
    Setup stated = Setup.read(scenario);
    Setup setup = stated.scaled() ? ScalingSteps.addTo(stated, scenario) : stated;
    try (Timeline timeline = timeline(scenario, setup, heartbeats)) {
      long startNanos = System.nanoTime();
      long endMs = timeline.run();
      long loopNanos = System.nanoTime() - startNanos;
      timeline.tables.write(out);
      return new Referee.Run(endMs, timeline.tables.containers.size(), loopNanos);
    }
  }

  /** Headroom's models of applications take part only where the scenario calls for them. */
  private static Timeline timeline(Path scenario, Setup setup, Referee.Heartbeats heartbeats)
      throws IOException {
    List<Job> jobs = Job.readAll(setup.workload());
    if (!setup.contention() && jobs.stream().noneMatch(Job::hasFramework)) {
      boolean skipIdle = heartbeats == Referee.Heartbeats.SKIP_IDLE;
      return new Timeline(setup, jobs, skipIdle, timeline -> new StageMasters(timeline, skipIdle));
    }
    RunInput input = new PreparedRun(RunSpec.load(scenario), false).input();
    List<AppSpec> specs;
    try (AppStream apps = input.workload().open()) {
      specs = Stream.generate(apps::next).takeWhile(Objects::nonNull).toList();
    }
    return new Timeline(
        setup,
        specs.stream().map(Job::submissionOf).toList(),
        /* skipIdle= */ false,
        timeline -> new ModelMasters(timeline, input, specs));
  }
}
