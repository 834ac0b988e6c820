package headroom.traces.importers;

import static headroom.engine.spec.ImportMark.ESTIMATED_SHAPE;
import static headroom.engine.spec.ImportMark.PLACED;
import static headroom.engine.spec.ImportMark.RECORDED_EXECUTORS;
import static headroom.engine.spec.ImportMark.UNKNOWN_VCORES;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.AppFramework;
import headroom.engine.conf.ConfKey;
import headroom.engine.conf.SparkContainers;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Recorded;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Merges the ResourceManager's record of an application with Spark's or MapReduce's own log.
 *
 * <p>The ResourceManager knows the queue, the user and the times, and its log also how long each
 * container was held. The own log knows the cores and other resources that were asked for, which
 * the default calculator forgets, and the tasks where the ResourceManager has only totals.
 */
final class AppMerger {
  private final AppSpec rm;
  private final AppSpec own;
  private final Trace trace;

  private AppMerger(AppSpec rm, AppSpec own, Trace trace) {
    this.rm = rm;
    this.own = own;
    this.trace = trace;
  }

  static AppSpec merge(
      AppSpec rm, LaunchTimes launches, AppSpec own, @Nullable DriverTimes driver, Trace trace) {

    // Spark decides on its executors anew, so its tasks are worth more than the logged containers.
    if (driver != null && (own.recorded() != null || rm.recorded() == null)) {
      return new AppMerger(rm, own, trace).withSparkTasks(driver, launches);
    }
    AppSpec merged =
        new AppMerger(rm, driver == null ? own : asExecutorRequest(own), trace).merged();
    return driver != null || RECORDED_EXECUTORS.isOn(own)
        ? RECORDED_EXECUTORS.set(merged, true)
        : merged;
  }

  /** Of a Spark log that ends early, only the size of the executors is of use. */
  private static AppSpec asExecutorRequest(AppSpec own) {
    StageSpec first = own.stages().get(0);
    Size executor = new SparkContainers(AppConf.of(own)).executor();
    return own.withFramework(null, Map.of())
        .withWork(
            own.master(),
            List.of(
                Apps.stage(first.name(), executor, first.durations())
                    .withRequest(executor, first.label())));
  }

  private AppSpec withSparkTasks(DriverTimes driver, LaunchTimes launches) {
    AppSpec merged = withOwnTasks(false);
    Recorded held = rm.recorded();
    return held == null || held.startMs() == rm.submitMs()
        ? merged
        : merged.withConf(MeasuredStartUps.conf(merged.conf(), driver, launches, held));
  }

  /** Returns whether a log has tasks, and is whole: only then does it record an end. */
  private static boolean hasAllTasks(AppSpec app) {
    return app.recorded() != null && !working(app).isEmpty();
  }

  /** Logged containers would keep each reduce's wait for the maps, whatever a forecast changes. */
  private static boolean isSizedMapReduceJob(AppSpec app) {
    return AppFramework.onYarn(app) == AppFramework.MAPREDUCE && !UNKNOWN_VCORES.isOn(app);
  }

  /** The master outlives the job's history, which ends when the output has been committed. */
  private AppSpec withMasterShutdown(AppSpec job) {
    Recorded held = rm.recorded();
    Recorded ran = own.recorded();
    if (held == null || ran == null || held.finishMs() <= ran.finishMs()) {
      return job;
    }
    long commitMs = AppConf.of(job).timeoutMs(ConfKey.MAPREDUCE_SHUTDOWN, 0);
    // The two logs' clocks may differ, so it is no more than their lengths do.
    long lingerMs = Math.min(held.finishMs() - ran.finishMs(), lengthMs(held) - lengthMs(ran));
    Map<String, String> conf = new TreeMap<>(job.conf());
    conf.put(ConfKey.MAPREDUCE_SHUTDOWN.property(), (commitMs + Math.max(0, lingerMs)) + "ms");
    return job.withConf(Collections.unmodifiableMap(conf));
  }

  private AppSpec merged() {
    if (hasAllTasks(own) && isSizedMapReduceJob(own)) {
      return withMasterShutdown(withOwnTasks(true));
    }
    boolean hasContainers = !ESTIMATED_SHAPE.isOn(rm) && !working(rm).isEmpty();
    // The ResourceManager's log may end before the application does.
    boolean ownHasMore =
        hasAllTasks(own)
            ? !hasContainers || rm.recorded() == null
            : !hasContainers && rm.recorded() == null && !working(own).isEmpty();
    if (ownHasMore) {
      return withOwnTasks(true);
    }
    boolean lacksCores = UNKNOWN_VCORES.isOn(rm) && !UNKNOWN_VCORES.isOn(own);
    // Made-up tasks match no request, and a log without tasks tells nothing of theirs.
    boolean canMatch = working(rm).isEmpty() || (hasContainers && !working(own).isEmpty());
    if (!lacksCores || !canMatch) {
      trace.drop(
          "own logs of Spark or MapReduce that have no more than the ResourceManager's record");
      return application(rm, rm.master(), rm.stages(), rm.recorded());
    }
    Map<Long, StageSpec> requests = requestsByGrantedMb();
    if (requests == null && hasAllTasks(own)) {
      return withOwnTasks(true);
    }
    return withOwnCores(requests == null ? Map.of() : requests);
  }

  /** The delays of Spark's stages count from when user code begins, and so need no shift. */
  private AppSpec withOwnTasks(boolean delaysCountFromStart) {
    trace.assume(
        "applications have their queue and times from the ResourceManager, and their cores and"
            + " tasks from their own log");
    Recorded ownTimes = own.recorded();
    Recorded times = rm.recorded();
    long leadMs = 0;
    if (ownTimes != null && times != null && times.startMs() > rm.submitMs()) {
      // The own log begins once the master is up or, with a driver on a client, before its wait.
      long spareMs = Math.max(0, lengthMs(times) - lengthMs(ownTimes));
      leadMs = Math.min(ownTimes.startMs() - times.startMs(), spareMs);
    } else if (ownTimes != null) {
      // The ResourceManager gave no launch time, or no end.
      long finishMs = times == null ? ownTimes.finishMs() : times.finishMs();
      long startMs = Math.min(finishMs, Math.max(rm.submitMs(), ownTimes.startMs()));
      times = Apps.recorded(rm, startMs, finishMs).recorded();
    }
    long shiftMs = delaysCountFromStart ? leadMs : 0;
    List<StageSpec> stages = own.stages().stream().map(stage -> delayed(stage, shiftMs)).toList();
    long stayMs = own.master().minDurationMs();
    MasterSpec master =
        new MasterSpec(
            own.master().size(), masterLabel(), stayMs == 0 ? 0 : Math.max(0, stayMs + leadMs));
    return PLACED.set(application(own, master, stages, times), PLACED.isOn(rm));
  }

  private AppSpec withOwnCores(Map<Long, StageSpec> requestsByGrantedMb) {
    trace.assume(
        "applications have their queue, times and containers from the ResourceManager, and their"
            + " cores from their own log");
    List<StageSpec> stages =
        rm.stages().stream()
            .map(stage -> asRequested(stage, requestsByGrantedMb.get(stage.size().memoryMb())))
            .toList();
    Size masterSize = withMemory(own.master().size(), rm.master().size());
    MasterSpec master = new MasterSpec(masterSize, masterLabel(), rm.master().minDurationMs());
    return UNKNOWN_VCORES.set(application(rm, master, stages, rm.recorded()), false);
  }

  /**
   * Returns the request behind each amount of memory that was granted: YARN rounds a request up.
   * Returns null if requests for different cores were granted alike, as maps and reduces may be.
   */
  private @Nullable Map<Long, StageSpec> requestsByGrantedMb() {
    NavigableSet<Long> grantedMb =
        working(rm).stream()
            .map(stage -> stage.size().memoryMb())
            .collect(Collectors.toCollection(TreeSet::new));
    Map<Long, StageSpec> requests = new HashMap<>();
    for (StageSpec request : working(own)) {
      Long mb = grantedMb.ceiling(request.size().memoryMb());
      StageSpec other = mb == null ? null : requests.putIfAbsent(mb, request);
      if (other != null && !withMemory(other.size(), request.size()).equals(request.size())) {
        return null;
      }
    }
    return requests;
  }

  private StageSpec asRequested(StageSpec granted, @Nullable StageSpec matched) {
    if (granted.durations().count() == 0) {
      return granted;
    }
    StageSpec request = matched == null ? nearestRequest(granted.size().memoryMb()) : matched;
    return granted
        .withRequest(
            withMemory(request.size(), granted.size()),
            granted.label() == null ? request.label() : granted.label())
        .withCpu(request.cpu());
  }

  private StageSpec nearestRequest(long mb) {
    trace.assume(
        "stages whose memory matches no single request in the application's own log got the cores"
            + " of the nearest");
    return working(own).stream()
        .min(Comparator.comparingLong(request -> Math.abs(request.size().memoryMb() - mb)))
        .orElseThrow();
  }

  /** Returns the work and marks of one record under the ResourceManager's id, queue and user. */
  private AppSpec application(
      AppSpec work, MasterSpec master, List<StageSpec> stages, @Nullable Recorded times) {
    return new AppSpec(
        rm.id(),
        rm.submitMs(),
        rm.queue(),
        rm.user(),
        rm.priority() == null ? own.priority() : rm.priority(),
        master,
        stages,
        work.framework(),
        work.conf(),
        rm.reservation(),
        times,
        rm.location(),
        rm.after().isEmpty() ? own.after() : rm.after(),
        rm.deadlineMs() == null ? own.deadlineMs() : rm.deadlineMs());
  }

  private @Nullable String masterLabel() {
    return rm.master().label() == null ? own.master().label() : rm.master().label();
  }

  /**
   * Counts a first stage's delay from the master's launch, and fills in the application's label.
   */
  private StageSpec delayed(StageSpec stage, long leadMs) {
    long delayMs =
        stage.after().isEmpty() ? Math.max(0, stage.delayMs() + leadMs) : stage.delayMs();
    List<String> labels = working(rm).stream().map(StageSpec::label).distinct().toList();
    String label = stage.label() == null && labels.size() == 1 ? labels.get(0) : stage.label();
    return stage.withRequest(stage.size(), label).withTimes(stage.durations(), delayMs);
  }

  private static Size withMemory(Size size, Size memory) {
    return new Size(memory.memoryMb(), size.milliVcores(), size.milliOthers());
  }

  private static long lengthMs(Recorded times) {
    return times.finishMs() - times.startMs();
  }

  /** Returns the stages that have tasks. */
  private static List<StageSpec> working(AppSpec app) {
    return app.stages().stream().filter(stage -> stage.durations().count() > 0).toList();
  }
}
