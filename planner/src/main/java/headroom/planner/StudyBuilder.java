package headroom.planner;

import headroom.engine.api.Api;
import headroom.engine.spec.AppSpec;
import headroom.planner.run.RunSpec;
import headroom.planner.run.Workloads;
import headroom.reports.format.Json;
import headroom.traces.scenario.ScenarioFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Builds a {@link Study} in code. What it has no method for, {@link Study#set} can set. */
@Api
public final class StudyBuilder {
  private final List<Object> nodes = new ArrayList<>();
  private final List<String> config = new ArrayList<>();
  private final List<AppSpec> apps = new ArrayList<>();
  private String scheduler = "capacity";

  StudyBuilder() {}

  /** Selects {@code capacity} (the default), {@code fair}, {@code fifo} or {@code mesos}. */
  public StudyBuilder scheduler(String name) {
    scheduler = name;
    return this;
  }

  /** Adds one of Hadoop's configuration files. Later ones win. */
  public StudyBuilder config(Path file) {
    config.add(file.toString());
    return this;
  }

  /** Adds a group of identical nodes. */
  public StudyBuilder nodes(String name, int count, long memoryMb, int vcores) {
    nodes.add(Json.object("name", name, "count", count, "memory", memoryMb, "vcores", vcores));
    return this;
  }

  /** Adds an application. The order does not matter, but for those submitted at the same time. */
  public StudyBuilder submit(Job job) {
    apps.add(job.spec());
    return this;
  }

  public Study build() {
    // JSON is YAML, so a built scenario gets the same checks as a written one.
    String yaml =
        Json.compact(Json.object("scheduler", scheduler, "config", config, "nodes", nodes));
    List<AppSpec> sorted =
        apps.stream().sorted(Comparator.comparingLong(AppSpec::submitMs)).toList();
    return new Study(
        RunSpec.of(
            ScenarioFile.parse(yaml, "scenario", Path.of(""))::resolve, Workloads.of(sorted)),
        true);
  }
}
