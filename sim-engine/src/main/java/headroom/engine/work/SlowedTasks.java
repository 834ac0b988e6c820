package headroom.engine.work;

import headroom.engine.cluster.Container;
import headroom.engine.events.Event;
import headroom.engine.events.EventQueue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;

/**
 * The tasks of one node that have left their planned ends: how far each has come, and how fast it
 * goes. Every change on the node visits them all, so their figures lie together in one array.
 *
 * <p>Work counts in the workload's milliseconds. Each holds some CPU time for each thread, which
 * stretches when the thread has less than a core, and some waiting, which never does. The two add
 * up to less than 1 if the work was recorded under a cap.
 *
 * <p>A <i>level</i> is the cores that each unit of weight may have.
 */
final class SlowedTasks {
  /** Far beyond any run, and far from overflow. */
  private static final double LONGEST_MS = 1e15;

  /** Ends are rounded to the nearest millisecond. */
  private static final double HALF_MS = 0.5;

  // The places of a task's figures in its row. Weight and cap are those of one thread.
  private static final int THREADS = 0;
  private static final int COMPUTING = 1;
  private static final int WAITING = 2;
  private static final int WEIGHT = 3;
  private static final int CAP = 4;
  private static final int LEFT_MS = 5;
  private static final int LOST_MS = 6;
  private static final int SPEED = 7;
  private static final int ROW = 8;

  /** The end of a task, for as long as the speeds on its node stay. */
  final class End extends Event {
    final CpuTask task;
    private final long ofSharing = sharings;

    private End(CpuTask task) {
      this.task = task;
    }

    @Override
    protected long order() {
      return task.order();
    }

    @Override
    protected boolean isObsolete() {
      return ofSharing != sharings || task.isStopped();
    }
  }

  private final List<CpuTask> tasks = new ArrayList<>();
  private final List<Container> containers = new ArrayList<>();
  private double[] rows = {};
  private long bankedMs;
  private long sharings;

  /** Returns a live view. */
  List<CpuTask> tasks() {
    return tasks;
  }

  /** Counts what each has done since the speeds were set. */
  void bank(long nowMs) {
    double elapsedMs = (double) (nowMs - bankedMs);
    for (int row = 0; elapsedMs > 0 && row < end(); row += ROW) {
      double doneMs = elapsedMs * rows[row + SPEED];
      rows[row + LEFT_MS] -= doneMs;
      rows[row + LOST_MS] += elapsedMs - doneMs * (rows[row + WAITING] + rows[row + COMPUTING]);
    }
    bankedMs = nowMs;
  }

  /** Adds a task that has kept its planned end until the time of the last {@link #bank}. */
  void add(CpuTask task) {
    int row = end();
    if (row == rows.length) {
      rows = Arrays.copyOf(rows, 2 * row + ROW);
    }
    rows[row + THREADS] = task.demand.threads();
    rows[row + LEFT_MS] = (double) (task.plannedEndMs - bankedMs);
    rows[row + LOST_MS] = 0;
    rows[row + SPEED] = 1;
    tasks.add(task);
    containers.add(task.container());
    task.slowed = true;
    limitThreads(tasks.size() - 1, 1, 1, 1);
  }

  /** Returns how much sooner the task would have come this far with a core for each thread. */
  double remove(CpuTask task, long nowMs) {
    bank(nowMs);
    int number = tasks.indexOf(task);
    double lostMs = rows[number * ROW + LOST_MS];
    int last = tasks.size() - 1;
    System.arraycopy(rows, last * ROW, rows, number * ROW, ROW);
    tasks.set(number, tasks.get(last));
    tasks.remove(last);
    containers.set(number, containers.get(last));
    containers.remove(last);
    return Math.max(0, lostMs);
  }

  /**
   * Divides a container's weight and cap among the threads of all its tasks, and likewise the cap
   * under which those that are recorded ran. Without a weight, all threads weigh the same.
   */
  void limit(Container container, OptionalDouble weight, double cap, double recordedCap) {
    double threads = 0;
    for (int number = 0; number < containers.size(); number++) {
      threads += containers.get(number) == container ? rows[number * ROW + THREADS] : 0;
    }
    for (int number = 0; number < containers.size(); number++) {
      if (containers.get(number) == container) {
        boolean recorded = tasks.get(number).demand.recorded();
        limitThreads(
            number,
            weight.orElse(threads) / threads,
            cap / threads,
            recorded ? recordedCap / threads : 1);
      }
    }
  }

  private void limitThreads(int number, double weight, double cap, double recordedCap) {
    int row = number * ROW;
    double recordedRate = Math.min(1, recordedCap);
    rows[row + WEIGHT] = weight;
    rows[row + CAP] = Math.min(1, cap);
    // It cannot have computed for more than the cap allowed, whatever the workload says.
    rows[row + COMPUTING] = Math.min(tasks.get(number).demand.share(), recordedRate);
    rows[row + WAITING] = 1 - rows[row + COMPUTING] / recordedRate;
  }

  /** Returns the cores that they use at a level. */
  double cores(double level) {
    double cores = 0;
    for (int row = 0; row < end(); row += ROW) {
      double rate = rate(row, level);
      cores += rows[row + THREADS] * rate * computingPart(row, rate);
    }
    return cores;
  }

  /** Returns how fast {@link #cores} rises with the level. */
  double slope(double level) {
    double slope = 0;
    for (int row = 0; row < end(); row += ROW) {
      double rate = rate(row, level);
      if (rate < rows[row + CAP]) {
        double part = computingPart(row, rate);
        slope += rows[row + THREADS] * rows[row + WEIGHT] * part * part;
      }
    }
    return slope;
  }

  /** Sets their speeds, and queues the ends that come first in place of those queued before. */
  void runAt(double level, EventQueue<Event> ends) {
    sharings++;
    int first = 0;
    double shortestMs = LONGEST_MS;
    for (int row = 0; row < end(); row += ROW) {
      double stretch = rows[row + WAITING] + rows[row + COMPUTING] / rate(row, level);
      rows[row + SPEED] = 1 / stretch;
      if (rows[row + LEFT_MS] * stretch < shortestMs) {
        shortestMs = rows[row + LEFT_MS] * stretch;
        first = row;
      }
    }
    long afterMs = Math.max(1, Math.round(shortestMs));
    for (int row = 0; row < end(); row += ROW) {
      if (row == first || rows[row + LEFT_MS] < ((double) afterMs + HALF_MS) * rows[row + SPEED]) {
        ends.add(new End(tasks.get(row / ROW)), bankedMs + afterMs);
      }
    }
  }

  private double rate(int row, double level) {
    return Math.min(rows[row + CAP], level * rows[row + WEIGHT]);
  }

  /**
   * Returns the part of its time for which a thread computes, if it then has that much of a core.
   */
  private double computingPart(int row, double rate) {
    return rows[row + COMPUTING] / (rows[row + WAITING] * rate + rows[row + COMPUTING]);
  }

  private int end() {
    return tasks.size() * ROW;
  }
}
