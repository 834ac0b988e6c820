package headroom.engine.spec;

import headroom.engine.api.Api;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How long each task of a stage runs. No duration is below 1 ms. */
@Api
public final class Durations {
  private final int count;

  /** One entry stands for all tasks. */
  private final long[] valuesMs;

  private Durations(int count, long[] valuesMs) {
    this.count = count;
    this.valuesMs = valuesMs;
  }

  /** Returns {@code count} tasks of one duration. */
  public static Durations uniform(int count, long durationMs) {
    return new Durations(count, new long[] {Math.max(1, durationMs)});
  }

  /** Returns one task for each duration. */
  public static Durations of(long... durationsMs) {
    long[] valuesMs = new long[durationsMs.length];
    for (int task = 0; task < valuesMs.length; task++) {
      valuesMs[task] = Math.max(1, durationsMs[task]);
    }
    return new Durations(valuesMs.length, valuesMs);
  }

  public int count() {
    return count;
  }

  /** Returns whether one duration is stored for all tasks. */
  public boolean isUniform() {
    return valuesMs.length == 1;
  }

  public long ms(int task) {
    return valuesMs[isUniform() ? 0 : task];
  }

  public long totalMs() {
    return isUniform() ? valuesMs[0] * count : Arrays.stream(valuesMs).sum();
  }

  /** Returns the longest duration, or 0 without tasks. */
  public long longestMs() {
    long longestMs = 0;
    for (long ms : valuesMs) {
      longestMs = Math.max(longestMs, ms);
    }
    return count == 0 ? 0 : longestMs;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Durations that
        && count == that.count
        && IntStream.range(0, count).allMatch(task -> ms(task) == that.ms(task));
  }

  @Override
  public int hashCode() {
    return 31 * count + Long.hashCode(totalMs());
  }

  @Override
  public String toString() {
    return count + " x " + Arrays.toString(valuesMs);
  }
}
