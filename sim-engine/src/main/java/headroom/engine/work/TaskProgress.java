package headroom.engine.work;

import headroom.engine.events.Event;
import org.jspecify.annotations.Nullable;

/**
 * How far a task has come on a node whose cores are short, and how fast it goes.
 *
 * <p>Work counts in the workload's milliseconds. Each holds {@code computing} ms of CPU time for
 * each thread, which stretches when the thread has less than a core, and {@code waiting} ms, which
 * never does. They add up to less than 1 if the work was recorded under a cap.
 */
final class TaskProgress {
  /** Far beyond any run, and far from overflow. */
  private static final double LONGEST_MS = 1e15;

  /** The task's end, for as long as its speed stays and no other on its node ends first. */
  final class End extends Event {
    CpuTask task() {
      return task;
    }

    @Override
    protected long order() {
      return task.order();
    }

    @Override
    protected boolean isObsolete() {
      return end != this || task.isStopped();
    }
  }

  final CpuTask task;
  private final double threads;
  private double computing;
  private double waiting;

  /** The weight and the cap of each thread. */
  private double weight = 1;

  private double cap = 1;

  private double leftMs;
  private double lostMs;
  private double speed = 1;
  private long bankedMs;
  private long endMs;
  private @Nullable End end;

  TaskProgress(CpuTask task, long nowMs) {
    this.task = task;
    threads = task.demand.threads();
    computing = task.demand.share();
    waiting = 1 - computing;
    leftMs = (double) (task.plannedEndMs - nowMs);
    bankedMs = nowMs;
  }

  /** Counts what it has done since its speed was set. */
  void bank(long nowMs) {
    double elapsedMs = (double) (nowMs - bankedMs);
    leftMs -= elapsedMs * speed;
    lostMs += elapsedMs * (1 - speed * (waiting + computing));
    bankedMs = nowMs;
  }

  /** Returns how much sooner it would have come this far with a core for each thread. */
  double lostMs() {
    return lostMs;
  }

  /** Sets what its cgroup gives each thread, and the cap that each had when it was recorded. */
  void limit(double newWeight, double newCap, double recordedCap) {
    weight = newWeight;
    cap = Math.min(1, newCap);
    double recordedRate = Math.min(1, recordedCap);
    // It cannot have computed for more than the cap allowed, whatever the workload says.
    computing = Math.min(task.demand.share(), recordedRate);
    waiting = 1 - computing / recordedRate;
  }

  /** Returns the cores that it uses if each unit of weight may have {@code level} cores. */
  double cores(double level) {
    double rate = rate(level);
    return threads * computing * rate / (waiting * rate + computing);
  }

  /** Returns how fast {@link #cores} rises with the level. */
  double slope(double level) {
    double rate = level * weight;
    double ratio = computing / (waiting * rate + computing);
    return rate < cap ? threads * weight * ratio * ratio : 0;
  }

  /** Sets its speed from a level, and returns when it will end at that speed. */
  long runAt(double level) {
    speed = 1 / (waiting + computing / rate(level));
    endMs = bankedMs + Math.max(1, Math.round(Math.min(LONGEST_MS, leftMs / speed)));
    return endMs;
  }

  /** Returns the event of its end if that comes at the node's next, and cancels any earlier one. */
  @Nullable End endAt(long firstEndMs) {
    end = endMs == firstEndMs ? new End() : null;
    return end;
  }

  private double rate(double level) {
    return Math.min(cap, level * weight);
  }
}
