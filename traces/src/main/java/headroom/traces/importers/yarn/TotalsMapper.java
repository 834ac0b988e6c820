package headroom.traces.importers.yarn;

import headroom.engine.spec.AppSpec;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.traces.generate.EstimatedShape;
import headroom.traces.importers.Apps;
import headroom.traces.importers.AssumedSizes;
import headroom.traces.importers.ImportOptions;
import headroom.traces.importers.Trace;
import headroom.traces.importers.yarn.MasterSizes.MasterEstimate;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Makes up a master and tasks that add up to the memory-seconds of each application. */
final class TotalsMapper {
  /** Starting and stopping a master may take this long, so less idle time is not reported. */
  private static final long NOTABLE_IDLE_MS = 60_000;

  /** Less memory for each vcore than this share of the smallest container is not from rounding. */
  private static final double CLEARLY_BELOW = 0.9;

  private final Trace trace;
  private final long givenMasterMb;
  private final long minimumMb;
  private final long maximumMb;
  private final boolean minimumIsGiven;
  private final EstimatedTasks tasks;
  private final Map<String, Long> seenMasterMbById = new HashMap<>();
  private final Map<String, Long> mostSeenMbById = new HashMap<>();

  /** Applications share these, which saves a map for each. */
  private final Map<Optional<MasterEstimate>, Map<String, String>> marksByMaster = new HashMap<>();

  /** The default calculator and FIFO book one vcore for each container, and no GPU. */
  private boolean vcoresAreCounted;

  TotalsMapper(Trace trace, boolean vcoresAreCounted) {
    this.trace = trace;
    this.vcoresAreCounted = vcoresAreCounted;
    ImportOptions options = trace.options();
    minimumMb = options.memoryMb("min-allocation", AssumedSizes.MINIMUM_MB);
    maximumMb = Math.max(minimumMb, options.memoryMb("max-allocation", AssumedSizes.MAXIMUM_MB));
    minimumIsGiven = options.get("min-allocation").isPresent();
    givenMasterMb = options.memoryMb("am-memory", 0);
    tasks = new EstimatedTasks(options, minimumMb, maximumMb);
  }

  /** Notes what an application held at the moment of a dump. */
  void seeRunning(String id, long containers, long mb, long vcores) {
    if (containers > 0 && mb > 0) {
      (containers == 1 ? seenMasterMbById : mostSeenMbById).merge(id, mb, Math::max);
      vcoresAreCounted |= vcores > containers;
    }
  }

  /** Adds all applications at once, since each tells something of the others. It sorts the list. */
  void addAll(List<AppTotals> apps) {
    apps.sort(Comparator.comparing(AppTotals::id));
    vcoresAreCounted |= apps.stream().anyMatch(this::showsCountedVcores);
    List<MasterEstimate> masters =
        givenMasterMb > 0
            ? Collections.nCopies(apps.size(), new MasterEstimate(givenMasterMb, true))
            : new MasterSizes(seenMasterMbById, minimumMb, maximumMb).of(apps);
    for (int i = 0; i < apps.size(); i++) {
      AppTotals app = apps.get(i);
      trace.used((double) app.mbSeconds(), (double) app.vcoreSeconds());
      if (app.mbSeconds() > 0) {
        add(app, masters.get(i));
      } else {
        trace.drop(
            app.submitMs() == 0
                ? "applications whose details the caller may not see; dump them as an administrator"
                : "applications that never ran");
      }
    }
  }

  private boolean showsCountedVcores(AppTotals app) {
    double leastMbSeconds = CLEARLY_BELOW * (double) minimumMb * (double) app.vcoreSeconds();
    return app.gpuSeconds() > 0 || (minimumIsGiven && (double) app.mbSeconds() < leastMbSeconds);
  }

  private void add(AppTotals app, MasterEstimate estimate) {
    double runSeconds = app.runSeconds();
    long averageMb = Math.round((double) app.mbSeconds() / runSeconds);
    long amMb =
        Math.max(1, Math.min(app.taskVcoreSeconds() < 1 ? maximumMb : estimate.mb(), averageMb));
    double taskMbSeconds = (double) app.mbSeconds() - (double) amMb * runSeconds;
    long seenTaskMb = Math.max(0, mostSeenMbById.getOrDefault(app.id(), 0L) - amMb);
    // Less than 1 MiB throughout is what rounding the master's size leaves.
    List<StageSpec> stages =
        taskMbSeconds < runSeconds
            ? List.of()
            : tasks.stages(app, taskMbSeconds, seenTaskMb, vcoresAreCounted);
    MasterSpec master =
        new MasterSpec(Size.of(amMb, 1), app.masterLabel(), Math.round(runSeconds * 1000));
    AppSpec spec =
        new AppSpec(
            app.id(),
            app.submitMs(),
            app.queue(),
            app.user(),
            null,
            master,
            stages,
            null,
            marksByMaster.computeIfAbsent(
                stages.isEmpty() ? Optional.empty() : Optional.of(estimate), this::marks),
            null,
            null,
            app.location());
    spec =
        ImportMark.RECORDED_EXECUTORS.set(
            Apps.prioritised(spec, app.priority()), app.isSpark() && !stages.isEmpty());
    reportAssumptions(app, stages.isEmpty(), estimate, master.minDurationMs());
    trace.add(app.finished() ? Apps.recorded(spec, app.startMs(), app.endMs()) : spec);
  }

  /** Returns the marks of an application with tasks and that master, or of one without tasks. */
  private Map<String, String> marks(Optional<MasterEstimate> besideTasks) {
    Map<String, String> conf = new TreeMap<>();
    conf.put(ImportMark.PLACED.key(), "true");
    if (!vcoresAreCounted) {
      conf.put(ImportMark.UNKNOWN_VCORES.key(), "true");
    }
    if (besideTasks.isPresent()) {
      conf.put(ImportMark.ESTIMATED_SHAPE.key(), "true");
      MasterEstimate master = besideTasks.get();
      if (!master.isSettled()) {
        long smallestMb = Math.max(minimumMb, master.mb() / 2);
        long largestMb = Math.min(maximumMb, master.mb() * 2);
        conf.put(EstimatedShape.MASTER_RANGE, smallestMb + "-" + largestMb);
      }
    }
    return Collections.unmodifiableMap(conf);
  }

  private void reportAssumptions(
      AppTotals app, boolean masterAlone, MasterEstimate master, long runMs) {
    if (masterAlone) {
      trace.assume("applications ran only their master");
    } else {
      trace.note(
          "Totals do not tell when an application held its containers, so 'backtest' and 'plan'"
              + " give a range. The ResourceManager's whole log has every container.");
      trace.assume(
          "applications got equal tasks that add up to their memory-seconds (--min-allocation,"
              + " --max-allocation, --max-task)");
      if (givenMasterMb == 0) {
        trace.assume(
            master.isSettled()
                ? "applications got a master of the size that similar ones show (--am-memory)"
                : "applications got a master whose size the totals leave open (--am-memory)");
      }
    }
    if (!app.finished()) {
      trace.assume("running applications were kept with their usage so far");
    }
    if (app.launchMs() <= 0) {
      trace.assume("applications without a launch time count as started when submitted");
    }
    long recordedMs = app.endMs() - app.startMs();
    // A restarted ResourceManager records its own start as the end of applications that had died.
    if (app.finished() && recordedMs - runMs > Math.max(runMs, NOTABLE_IDLE_MS)) {
      trace.assume(
          "applications held no container for most of their recorded time, as when they wait or the ResourceManager is down; that time is left out, so 'backtest' may find them too short");
    }
  }
}
