package headroom.traces.importers.sls;

import headroom.engine.input.Location;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Durations;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.traces.importers.Apps;
import headroom.traces.importers.ImportLimits;
import headroom.traces.importers.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The tasks of one job, as a stage for each type, size and delay. */
final class TaskGroups {
  private record Kind(String type, Size size, long delayMs) {
    boolean isReduce() {
      return type.equals("reduce");
    }
  }

  /** Tasks of one length. */
  private record Run(int count, long lengthMs) {}

  private final Map<Kind, List<Run>> groups = new LinkedHashMap<>();
  private final Location location;
  private double tasks;

  TaskGroups(Location location) {
    this.location = location;
  }

  void add(String type, Size size, long delayMs, int count, long lengthMs) {
    tasks += count;
    ImportLimits.tasks(tasks, location);
    if (count > 0) {
      groups
          .computeIfAbsent(
              new Kind(type.toLowerCase(Locale.ROOT), size, delayMs), kind -> new ArrayList<>())
          .add(new Run(count, lengthMs));
    }
  }

  /** Returns the stages; in a MapReduce job the reduces wait for all others. */
  List<StageSpec> stages(boolean mapReduce, @Nullable String label) {
    ImportLimits.check(
        groups.size(), ImportLimits.STAGES_IN_APPLICATION, "the number of stages", location);
    List<Kind> kinds =
        groups.keySet().stream().sorted(Comparator.comparing(Kind::isReduce)).toList();
    List<Integer> maps =
        IntStream.range(0, kinds.size())
            .filter(index -> !kinds.get(index).isReduce())
            .boxed()
            .toList();
    Map<String, Integer> namesakes = new HashMap<>();
    List<StageSpec> stages = new ArrayList<>();
    for (Kind kind : kinds) {
      int number = namesakes.merge(kind.type(), 1, Integer::sum);
      stages.add(
          new StageSpec(
              kind.type() + (number == 1 ? "" : "-" + number),
              mapReduce && kind.isReduce() ? maps : List.of(),
              kind.size(),
              label,
              durations(Objects.requireNonNull(groups.get(kind))),
              kind.delayMs()));
    }
    return stages;
  }

  /** Adds a job to the trace, and counts its tasks as read. */
  static void addToTrace(AppSpec job, Trace trace) {
    trace.add(job);
    trace.total("jobs", 1);
    for (StageSpec stage : job.stages()) {
      trace.total("tasks", stage.durations().count());
      trace.total("task_ms", stage.durations().totalMs());
      trace.used(stage.size(), (double) stage.durations().totalMs());
    }
  }

  private Durations durations(List<Run> runs) {
    int count = runs.stream().mapToInt(Run::count).sum();
    if (runs.stream().allMatch(run -> run.lengthMs() == runs.get(0).lengthMs())) {
      return Durations.uniform(count, runs.get(0).lengthMs());
    }
    ImportLimits.listedTasks(tasks, location);
    return Apps.durations(
        runs.stream().flatMapToLong(run -> LongStream.generate(run::lengthMs).limit(run.count())));
  }
}
