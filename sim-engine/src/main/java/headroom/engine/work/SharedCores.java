package headroom.engine.work;

import headroom.engine.cluster.App;
import headroom.engine.events.Event;
import headroom.engine.events.EventQueue;
import headroom.engine.input.Location;
import headroom.engine.input.Warnings;
import headroom.engine.nodes.Node;
import headroom.engine.nodes.Partition;
import headroom.engine.nodes.Topology;
import headroom.engine.results.CoreSample;
import headroom.engine.results.CpuBasis;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Size;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cores of all nodes. A node is shared anew once for all the changes of a millisecond. */
final class SharedCores {
  private final ContentionSettings settings;
  private final EventQueue<Event> ends;
  private final double recordedCoresPerMb;
  private final NodeCores[] nodes;
  private final List<NodeCores> changed = new ArrayList<>();

  /** By partition. */
  private final long[] demandMicroCores;

  private final long[] extraMicroCores;
  private boolean restsOnAssumedUse;
  private boolean ranRecordedWork;
  private @Nullable Location firstCrowdingApp;

  /** Of the tasks without a figure: their threads' time, and the part taken to be computing. */
  private double assumedThreadMs;

  private double assumedCpuMs;

  SharedCores(Topology topology, ContentionSettings settings, EventQueue<Event> ends) {
    this.settings = settings;
    this.ends = ends;
    recordedCoresPerMb = settings.recordedCoresPerMb();
    IdentityHashMap<NodeGroup, Double> recordedCaps = new IdentityHashMap<>();
    nodes = new NodeCores[topology.nodes().size()];
    for (Node node : topology.nodes()) {
      double recordedCap =
          recordedCaps.computeIfAbsent(node.group(), settings::recordedCapPerVcore);
      nodes[node.number()] = new NodeCores(node, settings, recordedCap);
    }
    demandMicroCores = new long[topology.partitions().size()];
    extraMicroCores = new long[demandMicroCores.length];
  }

  /** Returns the demand of each task of a stage, which the stage then remembers. */
  CpuDemand demand(Stage stage, App app) {
    if (stage.demand == null) {
      boolean recorded = ImportMark.hasRecordedDurations(app.spec());
      ranRecordedWork |= recorded;
      stage.demand =
          CpuDemand.of(stage.spec(), recorded, recordedCoresPerMb, settings.assumedCpu());
      if (recorded
          && firstCrowdingApp == null
          && ContentionWarnings.mayHaveCrowded(stage.spec(), stage.demand.threads(), settings)) {
        firstCrowdingApp = app.spec().location();
      }
    }
    return stage.demand;
  }

  void start(CpuTask task) {
    if (task.demand.assumed()) {
      double threadMs = task.demand.threads() * (double) (task.plannedEndMs - task.startMs);
      assumedThreadMs += threadMs;
      assumedCpuMs += threadMs * task.demand.share();
    }
    if (task.demand.microCores() > 0) {
      NodeCores node = nodes[task.container().node().number()];
      node.add(task);
      noteChange(node, task.demand.microCores());
    }
  }

  /** Takes a task that has finished or been killed off its node, and charges the time it lost. */
  void stop(CpuTask task, long nowMs) {
    double appMs = task.stage().taskTime().taskEnded(nowMs, task.taskTimeAtStartMs);
    if (task.demand.microCores() > 0) {
      NodeCores node = nodes[task.container().node().number()];
      double lostMs = node.remove(task, nowMs);
      if (lostMs > 0) {
        task.container()
            .app()
            .addContention(appMs * lostMs / (double) (nowMs - task.startMs), lostMs);
      }
      noteChange(node, -task.demand.microCores());
    }
  }

  /** Charges what the running tasks have lost so far, when a run ends early. */
  void stopAll(long nowMs) {
    for (NodeCores node : nodes) {
      node.tasks().forEach(task -> stop(task, nowMs));
    }
  }

  /** Moves the ends on the nodes where tasks have started or stopped. */
  void shareChanged(long nowMs) {
    for (int i = 0; i < changed.size(); i++) {
      NodeCores node = changed.get(i);
      node.changed = false;
      if (node.needsSharing()) {
        extraMicroCores[node.partition] -= node.extraMicroCores;
        node.share(nowMs, ends);
        extraMicroCores[node.partition] += node.extraMicroCores;
        restsOnAssumedUse |= node.hasAssumedUse() && node.altersSpeeds();
      }
    }
    changed.clear();
  }

  CoreSample sample(Partition partition) {
    long demand = demandMicroCores[partition.number()];
    return new CoreSample(
        (double) partition.milliCores() / Size.MILLI * settings.cgroups().percentOfCores() / 100,
        (double) demand / CpuDemand.MICRO,
        (double) (demand + extraMicroCores[partition.number()]) / CpuDemand.MICRO);
  }

  CpuBasis basis() {
    return new CpuBasis(
        settings.cgroups().mode(),
        settings.assumedCpu(),
        assumedThreadMs == 0 ? 0 : assumedCpuMs / assumedThreadMs,
        restsOnAssumedUse,
        ranRecordedWork && settings.recordedCgroups().mode() != Cgroups.Mode.STRICT);
  }

  void warn(Scenario scenario, Warnings warnings) {
    var checks = new ContentionWarnings(scenario, settings, warnings);
    if (firstCrowdingApp != null && basis().recordedWork()) {
      checks.checkHiddenGain(firstCrowdingApp);
    }
    IdentityHashMap<NodeGroup, Long> peaks = new IdentityHashMap<>();
    for (NodeCores node : nodes) {
      peaks.merge(node.group, node.peakMeasuredMicroCores, Math::max);
    }
    for (NodeGroup group : scenario.nodes()) {
      checks.checkUnknownCores(group, (double) peaks.getOrDefault(group, 0L) / CpuDemand.MICRO);
    }
  }

  private void noteChange(NodeCores node, long microCores) {
    demandMicroCores[node.partition] += microCores;
    if (!node.changed && node.needsSharing()) {
      node.changed = true;
      changed.add(node);
    }
  }
}
