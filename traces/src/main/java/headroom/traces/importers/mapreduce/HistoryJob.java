package headroom.traces.importers.mapreduce;

import headroom.engine.conf.AppFramework;
import headroom.engine.conf.ConfKey;
import headroom.engine.input.Location;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.CpuUse;
import headroom.engine.spec.Durations;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.traces.importers.Apps;
import headroom.traces.importers.Trace;
import headroom.traces.io.InputLimits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** What the history says of one MapReduce job. A time that is not known is 0 or less. */
final class HistoryJob {
  /**
   * One try at a task.
   *
   * @param copiedMs when a reduce had copied the output of all maps
   * @param cpuMs the processor time of its whole container
   */
  record TaskAttempt(long startMs, long finishMs, boolean succeeded, long copiedMs, long cpuMs) {
    boolean isTimed() {
      return 0 < startMs && startMs <= finishMs;
    }

    /** Returns how long it ran after a time; less than 0 if it had ended by then. */
    long msAfter(long fromMs) {
      return finishMs - Math.max(fromMs, startMs);
    }
  }

  /** The maps or the reduces. */
  static final class TaskPhase {
    final String name;

    /** The attempts of each task. */
    final List<List<TaskAttempt>> tasks = new ArrayList<>();

    /** A size from Hadoop 1, which may be that of the heap. */
    long hintMb;

    private Size size = Size.of(JobProperties.DEFAULT_TASK_MB, 1);

    TaskPhase(String name) {
      this.name = name;
    }
  }

  final TaskPhase maps = new TaskPhase("map");
  final TaskPhase reduces = new TaskPhase("reduce");
  final JobProperties properties;
  private final Location location;
  String id = "";

  /** Empty if the history does not name it. */
  String queue = "";

  String user = Apps.DEFAULT;
  long submitMs;
  long masterStartMs;
  long launchMs;
  long lastSeenMs;
  boolean finished;

  /** Whether its tasks ran inside the master. */
  boolean uber;

  HistoryJob(Location location) {
    this.location = location;
    properties = new JobProperties(location);
  }

  void addTo(Trace trace) {
    if (submitMs <= 0) {
      trace.drop("jobs without a submit time");
      return;
    }
    long startMs = masterStartMs > 0 ? masterStartMs : launchMs;
    long setupMs = startMs > 0 ? Math.max(0, launchMs - startMs) : 0;
    List<StageSpec> stages = uber ? List.of() : stages(setupMs, trace);
    if (stages.isEmpty()) {
      trace.assume(
          "jobs that were uber jobs, or in which no task succeeded, have only their master");
    }
    long stayMs = stages.isEmpty() && startMs > 0 ? Math.max(0, lastSeenMs - startMs) : 0;
    MasterSpec master =
        new MasterSpec(properties.master(trace), properties.label("job.am"), stayMs);
    AppSpec app =
        AppSpec.of(
            id, submitMs, queue.isEmpty() ? Apps.DEFAULT : queue, user, master, stages, location);
    if (!stages.isEmpty()) {
      app = app.withFramework(AppFramework.MAPREDUCE.label(), conf(trace));
    }
    app = Apps.prioritised(app, properties.priority());
    app = ImportMark.PLACED.set(app, !queue.isEmpty());
    app = ImportMark.UNKNOWN_VCORES.set(app, !properties.tellVcores());
    trace.add(
        finished ? Apps.recorded(app, startMs, lastSeenMs) : ImportMark.withRecordedDurations(app));
  }

  private Map<String, String> conf(Trace trace) {
    Map<String, String> conf = properties.modelled(trace);
    String slowStart = conf.getOrDefault(ConfKey.SLOW_START.property(), "0.05");
    long mapsEndMs = mapsEndMs();
    if (successes(reduces).anyMatch(reduce -> reduce.startMs() < mapsEndMs)) {
      conf.put(ConfKey.RECORDED_SLOW_START.property(), slowStart);
    }
    long tasksEndMs =
        Stream.concat(maps.tasks.stream(), reduces.tasks.stream())
            .flatMap(List::stream)
            .mapToLong(TaskAttempt::finishMs)
            .max()
            .orElse(lastSeenMs);
    if (finished && lastSeenMs > tasksEndMs) {
      conf.put(ConfKey.MAPREDUCE_SHUTDOWN.property(), (lastSeenMs - tasksEndMs) + "ms");
    }
    return Collections.unmodifiableMap(conf);
  }

  private List<StageSpec> stages(long setupMs, Trace trace) {
    List<StageSpec> stages = new ArrayList<>();
    List<TaskAttempt> keptMaps = keptOf(maps, trace);
    List<TaskAttempt> keptReduces = keptOf(reduces, trace);
    if (!keptMaps.isEmpty() || !keptReduces.isEmpty()) {
      stages.add(stage(maps, keptMaps, attempt -> attempt.msAfter(0), List.of(), setupMs));
    }
    long awaitingMs = 0;
    if (!keptReduces.isEmpty()) {
      ToLongFunction<TaskAttempt> workMs = reduceWorkMs();
      stages.add(stage(reduces, keptReduces, workMs, List.of(0), 0));
      awaitingMs =
          keptReduces.stream().mapToLong(each -> each.msAfter(0) - workMs.applyAsLong(each)).sum();
    }
    trace.total("left_out_reduces_awaiting_maps_ms", awaitingMs);
    return stages;
  }

  private StageSpec stage(
      TaskPhase phase,
      List<TaskAttempt> attempts,
      ToLongFunction<TaskAttempt> workMs,
      List<Integer> after,
      long delayMs) {
    Durations durations = Apps.durations(attempts, workMs);
    return new StageSpec(
            phase.name, after, phase.size, properties.label(phase.name), durations, delayMs)
        .withCpu(cpuUse(attempts, workMs));
  }

  /**
   * A reduce starts early and then waits for the maps, for however long those must wait. A map that
   * ran again counts only for the reduces that had not yet copied everything.
   */
  private ToLongFunction<TaskAttempt> reduceWorkMs() {
    long firstEndMs = mapsEndMs();
    NavigableSet<Long> endsMs = new TreeSet<>(List.of(firstEndMs));
    successes(maps).map(TaskAttempt::finishMs).filter(ms -> ms > firstEndMs).forEach(endsMs::add);
    return reduce -> {
      Long endMs = endsMs.floor(reduce.copiedMs() > 0 ? reduce.copiedMs() : reduce.finishMs());
      return Math.max(0, reduce.msAfter(endMs == null ? firstEndMs : endMs));
    };
  }

  /** Returns when every map that ever succeeded had done so once. */
  private long mapsEndMs() {
    return maps.tasks.stream()
        .mapToLong(task -> successes(task).mapToLong(TaskAttempt::finishMs).min().orElse(0))
        .max()
        .orElse(0);
  }

  /** The counter covers a reduce's wait too, so the threads are judged by its whole time. */
  private static CpuUse cpuUse(List<TaskAttempt> attempts, ToLongFunction<TaskAttempt> workMs) {
    List<TaskAttempt> counted = attempts.stream().filter(each -> each.cpuMs() > 0).toList();
    if (counted.isEmpty()) {
      return CpuUse.UNKNOWN;
    }
    double cpuMs = counted.stream().mapToDouble(TaskAttempt::cpuMs).sum();
    double heldMs = counted.stream().mapToDouble(each -> (double) each.msAfter(0)).sum();
    double threads = Math.min(InputLimits.VCORES, Math.ceil(cpuMs / Math.max(1, heldMs)));
    return CpuUse.measured(cpuMs, (double) counted.stream().mapToLong(workMs).sum(), (int) threads);
  }

  private static Stream<TaskAttempt> successes(TaskPhase phase) {
    return phase.tasks.stream().flatMap(HistoryJob::successes);
  }

  private static Stream<TaskAttempt> successes(List<TaskAttempt> task) {
    return task.stream().filter(attempt -> attempt.succeeded() && attempt.isTimed());
  }

  private List<TaskAttempt> keptOf(TaskPhase phase, Trace trace) {
    if (!phase.tasks.isEmpty()) {
      phase.size = properties.task(phase.name, phase.hintMb, trace);
    }
    return phase.tasks.stream().flatMap(task -> kept(task, phase.size, trace).stream()).toList();
  }

  /** Returns the attempts of a task that are replayed: by default, the last that succeeded. */
  private static List<TaskAttempt> kept(List<TaskAttempt> task, Size size, Trace trace) {
    var timed = new ArrayList<>(task.stream().filter(TaskAttempt::isTimed).toList());
    timed.forEach(attempt -> trace.used(size, (double) attempt.msAfter(0)));
    TaskAttempt best =
        timed.stream()
            .filter(TaskAttempt::succeeded)
            .reduce((earlier, later) -> later)
            .orElse(null);
    if (best != null) {
      trace.total("usable_tasks", 1);
      trace.total("task_ms", best.msAfter(0));
    }
    if (trace.options().flag("failed-attempts")) {
      return timed;
    }
    timed.remove(best);
    for (TaskAttempt other : timed) {
      trace.drop("failed, killed or repeated attempts (--failed-attempts keeps them)");
      trace.total("left_out_attempts_ms", other.msAfter(0));
    }
    if (best == null) {
      trace.drop("tasks without a successful attempt that has times");
    }
    return best == null ? List.of() : List.of(best);
  }
}
