package headroom.conformance.bench;

import headroom.engine.events.Event;
import headroom.engine.events.EventQueue;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** What every container costs the calendar: one task ends, and the next is entered. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class EventQueueBenchmark {
  private static final int HORIZON_MS = 250_000;

  private static final class Task extends Event {
    long number;

    @Override
    protected long order() {
      return number;
    }
  }

  @Param({"1000", "30000", "1000000"})
  int runningTasks;

  /** Tasks beyond the queue's horizon take its slower path. */
  @Param({"100000", "10000000"})
  int longestTaskMs;

  private final SplittableRandom random = new SplittableRandom(1);
  private final EventQueue<Task> queue = new EventQueue<>(HORIZON_MS);
  private long started;

  @Setup
  public void fill() {
    for (int i = 0; i < runningTasks; i++) {
      start(new Task(), 0);
    }
  }

  @Benchmark
  public long endOneTaskAndStartAnother() {
    long nowMs = queue.nextMs();
    start(Objects.requireNonNull(queue.poll(nowMs)), nowMs);
    return nowMs;
  }

  private void start(Task task, long nowMs) {
    task.number = started++;
    queue.add(task, nowMs + 1 + random.nextInt(longestTaskMs));
  }
}
