package headroom.traces.importers.yarn;

import headroom.engine.spec.AppSpec;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.traces.importers.Apps;
import headroom.traces.importers.AssumedSizes;
import headroom.traces.importers.OwnLogs;
import headroom.traces.importers.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Adds the applications of a log to the trace, and reports what had to be assumed. */
final class LoggedApps {
  /** A replay rounds it up to the minimum allocation. */
  private static final Size SMALLEST = Size.of(1, 1);

  /** Containers that hold less than this share of their summary show that lines are missing. */
  private static final double COMPLETE_SHARE = 0.9;

  private static final String SIZES_REMEDY =
      "Some containers have no size in this log. The Fair Scheduler writes sizes only to the audit"
          + " log, which is off by default: add rm-audit.log, or first start the ResourceManager"
          + " with -Drm.audit.logger=INFO,RMAUDIT. Up to Hadoop 2.7 they are only in the main log.";

  private final Trace trace;
  private final boolean clockIsKnown;
  private final List<AppTotals> withoutContainers = new ArrayList<>();
  private boolean totalsCountVcores = true;

  LoggedApps(Trace trace, boolean clockIsKnown) {
    this.trace = trace;
    this.clockIsKnown = clockIsKnown;
  }

  /** Adds an application that finished at, or was last seen at, a time. All is released by then. */
  void add(LoggedApp app, long lastMs) {
    trace.total("applications", 1);
    List<LoggedContainer> masters = app.masters();
    boolean recovered = app.summary != null && !masters.isEmpty() && masters.get(0).predatesLog;
    if (recovered || (app.seenFromStart() && !masters.isEmpty())) {
      addFromContainers(app, masters, lastMs);
    } else if (app.endedBeforeLog) {
      trace.drop("applications that ended before the log, and that a restart summarised again");
    } else if (app.summary != null) {
      trace.total("applications_without_containers", 1);
      withoutContainers.add(app.summary);
      totalsCountVcores &= app.vcoresAreCounted;
    } else if (app.submitMs == LoggedApp.UNKNOWN) {
      trace.drop("applications that began before the log and have no summary in it");
    } else {
      trace.drop("applications that never ran");
    }
  }

  /** Adds the applications of which the log has only a summary, once all of them are known. */
  void finish() {
    // The mapper's options count as unused if there is no such application.
    if (!withoutContainers.isEmpty()) {
      new TotalsMapper(trace, totalsCountVcores).addAll(withoutContainers);
    }
  }

  private void addFromContainers(LoggedApp app, List<LoggedContainer> logged, long lastMs) {
    AppTotals summary = app.summary;
    List<LoggedContainer> containers = new ArrayList<>(app.containers.values());
    long submitMs = summary != null && clockIsKnown ? summary.submitMs() : app.submitMs;
    boolean startIsKnown = !logged.get(0).startIsUnknown;
    if (!startIsKnown && summary != null && clockIsKnown) {
      long launchMs = Math.max(summary.launchMs(), submitMs);
      logged.get(0).allocatedMs = Math.min(logged.get(0).allocatedMs, launchMs);
    }
    containers.sort(Comparator.comparingLong(container -> container.allocatedMs));
    boolean unmanaged = app.unmanagedStartMs() != LoggedApp.UNKNOWN;
    List<LoggedContainer> masters =
        unmanaged ? List.of(unmanagedMaster(app, containers, lastMs)) : logged;
    List<LoggedContainer> unsized = containers.stream().filter(each -> each.size == null).toList();
    boolean guessed = !unsized.isEmpty() && !giveSizes(containers, masters, app.soundSummary());
    boolean estimated = guessed || unsized.stream().anyMatch(InferredSizes::isMean);
    report(app, containers);

    LoggedContainer master = masters.get(0);
    long endMs = masters.get(masters.size() - 1).releasedMs;
    List<StageSpec> stages = stages(app, containers, masters);
    long stayMs =
        stages.isEmpty() ? masters.stream().mapToLong(LoggedContainer::lengthMs).sum() : 0;
    AppSpec spec =
        AppSpec.of(
            app.id,
            Math.min(master.allocatedMs, submitMs),
            app.queues.busiest(containers),
            summary == null ? app.user : summary.user(),
            new MasterSpec(master.shape().size(), master.shape().label(), stayMs),
            stages,
            app.location);
    if (masters.size() > 1) {
      trace.assume("applications with several attempts got one master");
    }
    if (app.finishMs == LoggedApp.UNKNOWN) {
      trace.assume(
          endMs < lastMs
              ? "applications without an end, as after a restart without recovery, end with their master"
              : "applications that outlast the log end with it");
    } else if (startIsKnown) {
      spec = Apps.recorded(spec, master.allocatedMs, endMs);
    }
    boolean oneVcoreEach =
        containers.stream().allMatch(each -> each.shape().size().milliVcores() == Size.MILLI);
    spec = ImportMark.UNKNOWN_VCORES.set(spec, oneVcoreEach && (guessed || !app.vcoresAreCounted));
    spec = ImportMark.ESTIMATED_SHAPE.set(spec, estimated && !stages.isEmpty());
    spec = ImportMark.PLACED.set(spec, app.queues.isPlaced());
    spec =
        ImportMark.RECORDED_EXECUTORS.set(
            spec, summary != null && summary.isSpark() && !stages.isEmpty());
    if (OwnLogs.of(trace).has(app.id)) {
      OwnLogs.of(trace).describeNext(app.launchTimes());
    }
    trace.add(Apps.prioritised(ImportMark.withRecordedDurations(spec), app.priority));
  }

  /** A workload has no application without a master, so one stands in for as long as it ran. */
  private LoggedContainer unmanagedMaster(LoggedApp app, List<LoggedContainer> tasks, long lastMs) {
    trace.assume("applications with an unmanaged master got the smallest container for it");
    LoggedContainer first = tasks.get(0);
    var master = new LoggedContainer(first.id, Math.min(app.unmanagedStartMs(), first.allocatedMs));
    master.size = SMALLEST;
    master.requestedPartition = first.partition(); // Its queue may have no room in any other.
    long endMs = app.finishMs == LoggedApp.UNKNOWN ? master.allocatedMs : lastMs;
    master.releasedMs = tasks.stream().mapToLong(task -> task.releasedMs).reduce(endMs, Math::max);
    return master;
  }

  /** Returns whether the tasks' missing sizes come from the log, and not from the options. */
  private boolean giveSizes(
      List<LoggedContainer> containers,
      List<LoggedContainer> masters,
      @Nullable AppTotals summary) {
    trace.note(SIZES_REMEDY);
    List<LoggedContainer> tasks = without(containers, masters);
    if (summary != null && tasks.isEmpty()) {
      InferredSizes.fit(masters, summary, trace.options());
    }
    Size master = Size.of(AssumedSizes.masterMb(trace.options()), 1);
    assumeSize(masters, master, "masters without a size got %d MiB (--am-memory)");
    if (summary != null) {
      InferredSizes.fit(containers, summary, trace.options());
    }
    InferredSizes.copyFromNeighbours(tasks);
    if (tasks.stream().allMatch(task -> task.size != null)) {
      trace.assume("applications got container sizes that fit their summary or other containers");
      return true;
    }
    Size task = Size.of(AssumedSizes.taskMb(trace.options()), 1);
    assumeSize(tasks, task, "containers without a size got %d MiB (--task-memory)");
    return false;
  }

  private static List<LoggedContainer> without(
      List<LoggedContainer> containers, List<LoggedContainer> masters) {
    List<LoggedContainer> tasks = new ArrayList<>(containers);
    tasks.removeAll(Set.copyOf(masters));
    return tasks;
  }

  private void assumeSize(List<LoggedContainer> containers, Size size, String what) {
    for (LoggedContainer container : containers) {
      if (container.size == null) {
        container.size = size;
        trace.assume(what.replace("%d", Long.toString(size.memoryMb())));
      }
    }
  }

  /** Counts the containers, and reports where the workload differs from what they did. */
  private void report(LoggedApp app, List<LoggedContainer> containers) {
    double mbSeconds = 0;
    for (LoggedContainer container : containers) {
      Size size = container.shape().size();
      trace.total("containers", 1);
      trace.total("container_ms", container.lengthMs());
      trace.used(size, (double) container.lengthMs());
      mbSeconds += (double) size.memoryMb() * (double) container.lengthMs() / 1000;
      if (container.earlierSize != null) {
        trace.assume("resized containers have their last size throughout, as in memorySeconds");
      }
      if (container.requestedPartition == null && !container.nodePartition.isEmpty()) {
        trace.assume(
            "containers got their node's label, which they may have borrowed; the main log has the label that they asked for");
      }
    }
    AppTotals totals = app.soundSummary();
    if (containers.stream().anyMatch(container -> container.predatesLog)) {
      trace.assume(
          "applications lack what they ran before a restart or failover; add the earlier log");
    } else if (totals != null && mbSeconds < COMPLETE_SHARE * (double) totals.mbSeconds()) {
      trace.assume(
          "applications have less in the log than in their summary; add all rolled files, of both ResourceManagers of a pair");
    }
    if (app.queues.wasMoved()) {
      trace.assume("applications that were moved stay in the queue where they held the most");
    } else if (app.queues.movedUnseen()) {
      trace.assume("applications that were moved are in their last queue; the audit log says when");
    }
    if (!clockIsKnown && trace.options().get("time-zone").isEmpty()) {
      trace.note(
          "The log has no application summaries to tell its time zone by, so its times are taken as"
              + " UTC (--time-zone).");
    }
  }

  private List<StageSpec> stages(
      LoggedApp app, List<LoggedContainer> containers, List<LoggedContainer> masters) {
    long startMs = masters.get(0).allocatedMs;
    List<LoggedContainer> tasks = without(containers, masters);
    // A master's container that is lost before its launch is allocated again.
    tasks.removeIf(task -> task.killed && task.releasedMs <= startMs);
    if (!trace.options().flag("failed-attempts")) {
      String type = app.summary == null ? "" : app.summary.type();
      long endMs = masters.get(masters.size() - 1).releasedMs;
      Predicate<LoggedContainer> ranAgain = InferredReruns.among(tasks, type, endMs);
      String what =
          "containers that were preempted or lost, and so run again (--failed-attempts keeps them)";
      tasks.stream().filter(ranAgain).forEach(task -> trace.drop(what));
      tasks.removeIf(ranAgain);
    }
    if (tasks.isEmpty()) {
      return List.of();
    }
    trace.note(
        "A task runs from its master's first heartbeat after the allocation, so about 0.5 s of"
            + " each container is not in 'Written'. A replay adds it back.");
    long readyMs = app.registerMs <= tasks.get(0).allocatedMs ? app.registerMs : startMs;
    return InferredStages.of(InferredRequests.of(tasks, readyMs), masters);
  }
}
