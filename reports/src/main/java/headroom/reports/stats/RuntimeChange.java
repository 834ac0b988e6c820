package headroom.reports.stats;

import headroom.reports.format.Words;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One statistic of the runtime in two runs.
 *
 * @param shifts the same with both runs under each shift of timing
 */
public record RuntimeChange(double beforeMs, double afterMs, List<RuntimeChange> shifts) {
  /** A smaller change of a runtime is called none. */
  private static final double NOTICEABLE = 0.01;

  /** Runtimes move by up to a heartbeat for no reason worth telling. */
  private static final double NOTICEABLE_MS = 1000;

  /** Five runs of each side lie apart by chance less than once in a hundred times. */
  private static final int SHIFTS_TO_TRUST_A_GAP = 4;

  public RuntimeChange(double beforeMs, double afterMs) {
    this(beforeMs, afterMs, List.of());
  }

  /** Returns the change as a fraction; NaN if no application finishes in both runs. */
  public double relative() {
    return (afterMs - beforeMs) / Math.max(1, beforeMs);
  }

  /** Returns "+12%", "−40%", or "–" where there is no figure. */
  public String relativeInWords() {
    return Double.isNaN(relative()) ? "–" : Words.signedPercent(relative());
  }

  /** Returns the spread of a figure, such as {@link #afterMs}. */
  public Spread spread(ToDoubleFunction<RuntimeChange> figure) {
    return Spread.of(Stream.concat(Stream.of(this), shifts.stream()).mapToDouble(figure));
  }

  /** Returns by how much timing alone moves the statistic, on the side where it moves more. */
  public double spreadMs() {
    return Math.max(
        spread(RuntimeChange::beforeMs).width(), spread(RuntimeChange::afterMs).width());
  }

  /** A change counts if it exceeds the spread, and goes the same way under every shift. */
  public GroupDifference.Direction direction() {
    double riseMs = afterMs - beforeMs;
    boolean noticeable = Math.abs(relative()) >= NOTICEABLE && Math.abs(riseMs) >= NOTICEABLE_MS;
    if (!noticeable) {
      return GroupDifference.Direction.SAME;
    }
    boolean exceedsSpread = Math.abs(riseMs) > spreadMs() || spreadsLieFarApart();
    if (!exceedsSpread || !shifts.stream().allMatch(shift -> shift.relative() * riseMs > 0)) {
      return GroupDifference.Direction.TOO_CLOSE;
    }
    return riseMs < 0 ? GroupDifference.Direction.GAINS : GroupDifference.Direction.LOSES;
  }

  /**
   * Returns the change from another variant to this one, where both are measured against one
   * baseline. If they finish different applications, the other is scaled to those of this one.
   */
  public RuntimeChange from(RuntimeChange other) {
    return new RuntimeChange(
        beforeMs * (1 + other.relative()),
        afterMs,
        IntStream.range(0, shifts.size())
            .mapToObj(shift -> shifts.get(shift).from(other.shifts.get(shift)))
            .toList());
  }

  /** Races that only widen a clear gap, by making the slower side slower still, decide nothing. */
  private boolean spreadsLieFarApart() {
    Spread before = spread(RuntimeChange::beforeMs);
    Spread after = spread(RuntimeChange::afterMs);
    double gapMs = Math.max(after.low() - before.high(), before.low() - after.high());
    return shifts.size() >= SHIFTS_TO_TRUST_A_GAP
        && gapMs > Math.min(before.width(), after.width());
  }

  RuntimeChange withShifts(List<RuntimeChange> others) {
    return new RuntimeChange(beforeMs, afterMs, others);
  }
}
