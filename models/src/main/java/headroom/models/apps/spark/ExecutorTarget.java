package headroom.models.apps.spark;

import headroom.engine.spec.Scenario;

/** How many executors a driver wants. Dynamic allocation adjusts it at ticks, 100 ms apart. */
final class ExecutorTarget {
  private static final long TICK_MS = 100;

  private final DynamicAllocation options;
  private final boolean onMesos;
  private long target;
  private long step = 1;
  private long backlogDueMs;

  /** Whether it keeps its first value, as it does until the first stage or idle timeout. */
  private boolean held;

  private boolean sawStage;

  ExecutorTarget(DynamicAllocation options, SchedulerBackend backend) {
    this.options = options;
    onMesos = backend == SchedulerBackend.MESOS;
    held = !onMesos;
    target =
        options.enabled() && !onMesos
            ? Math.min(options.initialTarget(), options.maxExecutors())
            : options.initialTarget();
    // Kept from Spark: in cluster mode the first stage does not wait for the backlog timeout.
    backlogDueMs = backend == SchedulerBackend.YARN_CLUSTER ? 0 : Scenario.NEVER;
  }

  long value() {
    return target;
  }

  boolean isHeld() {
    return held;
  }

  void stopHolding() {
    held = false;
  }

  void stageSubmitted() {
    held = false;
    sawStage = true;
  }

  /** Starts or clears the backlog timer. As in Spark, nothing clears it before the first stage. */
  void noteBacklog(boolean tasksWait, long nowMs) {
    if (!sawStage) {
      return;
    }
    if (!tasksWait) {
      backlogDueMs = Scenario.NEVER;
      step = 1;
    } else if (backlogDueMs == Scenario.NEVER) {
      backlogDueMs = nowMs + options.backlogMs();
    }
  }

  /** Acts at a tick, at which it needs so many executors and so many have registered. */
  void adjust(long needed, int executors, long nowMs) {
    if (held) {
      return;
    }
    if (needed < target) {
      target = Math.max(needed, options.minExecutors());
      step = 1;
    } else if (nowMs >= backlogDueMs) {
      long raised = Math.min(Math.max(target, executors) + step, needed);
      raised = Math.max(options.minExecutors(), Math.min(raised, options.maxExecutors()));
      step = raised - target == step ? 2 * step : 1;
      if (raised > target || onMesos) {
        backlogDueMs = nowMs + options.sustainedBacklogMs();
      }
      target = raised;
    }
  }

  /** Returns from when {@link #adjust} changes something, unless the need changes first. */
  long nextChangeMs(long needed) {
    if (held) {
      return Scenario.NEVER;
    }
    if (needed >= target) {
      boolean canRise = Math.min(needed, options.maxExecutors()) > target;
      return canRise || step > 1 || onMesos ? backlogDueMs : Scenario.NEVER;
    }
    return target == Math.max(needed, options.minExecutors()) && step == 1 ? Scenario.NEVER : 0;
  }

  /** Returns the first tick at or after a time, for a driver that registered at another. */
  static long tickFrom(long timeMs, long registeredMs) {
    return timeMs == Scenario.NEVER
        ? timeMs
        : timeMs + Math.floorMod(registeredMs - timeMs, TICK_MS);
  }
}
