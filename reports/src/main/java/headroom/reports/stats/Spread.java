package headroom.reports.stats;

import headroom.reports.format.Words;
import java.util.DoubleSummaryStatistics;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The lowest and the highest value of a figure over the exact run and its shifts of timing. */
public record Spread(double low, double high) {
  /** Leaves out the runs that have no such figure. If none has, both ends are NaN. */
  public static Spread of(DoubleStream values) {
    DoubleSummaryStatistics range = values.filter(Double::isFinite).summaryStatistics();
    return range.getCount() == 0
        ? new Spread(Double.NaN, Double.NaN)
        : new Spread(range.getMin(), range.getMax());
  }

  /** Returns "8 shifts of timing". */
  public static String shifts(int count) {
    return Words.count(count, "shift") + " of timing";
  }

  public double width() {
    return high - low;
  }

  /** Returns "2 min 10 s to 3 min". */
  public String asDurations() {
    return inWords(Words::duration);
  }

  /** Returns "−4% to +12%". */
  public String asChanges() {
    return inWords(Words::signedPercent);
  }

  private String inWords(DoubleFunction<String> format) {
    return Double.isNaN(low)
        ? "–"
        : Stream.of(low, high).map(format::apply).distinct().collect(Collectors.joining(" to "));
  }
}
