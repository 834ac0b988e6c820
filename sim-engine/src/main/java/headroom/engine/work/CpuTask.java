package headroom.engine.work;

import headroom.engine.cluster.Container;

/** A task in a run with contention. Until it is first slowed, it ends as any other does. */
final class CpuTask extends Task {
  final CpuDemand demand;
  final long startMs;

  /** When it ends if it is never slowed. */
  final long plannedEndMs;

  /** The reading of its application's {@link TaskTime} when it started. */
  final double taskTimeAtStartMs;

  /** Whether it has left its planned end. */
  boolean slowed;

  CpuTask(
      Stage stage,
      int index,
      Container container,
      Listener listener,
      CpuDemand demand,
      long startMs,
      long plannedEndMs) {
    super(stage, index, container, listener);
    this.demand = demand;
    this.startMs = startMs;
    this.plannedEndMs = plannedEndMs;
    taskTimeAtStartMs = stage.taskTime().taskStarted(startMs);
  }

  @Override
  protected boolean isObsolete() {
    return slowed || super.isObsolete();
  }
}
