package headroom.conformance.bench;

import headroom.conformance.process.Launcher;
import headroom.conformance.process.Markdown;
import java.util.Locale;

/** The columns and cells of the benchmark's tables. */
final class Rows {
  /** The two tables of a report. */
  enum Layout {
    RACE(
        "case",
        "containers",
        "Hadoop",
        "Headroom",
        "ratio",
        "goal",
        "containers a second",
        "peak heap, Hadoop",
        "peak heap, Headroom",
        "tables"),
    MEASURE("case", "measure", "result", "goal");

    @SuppressWarnings("ImmutableEnumChecker") // It never leaves this class.
    private final String[] columns;

    Layout(String... columns) {
      this.columns = columns;
    }

    void printHeader() {
      Markdown.printHeader(columns);
    }
  }

  static final String BLANK = "";

  private Rows() {}

  static String goal(String goal, boolean met) {
    return goal + (met ? ": met" : ": **missed**");
  }

  static String count(double count) {
    return String.format(Locale.ROOT, "%,.0f", count);
  }

  static String times(double ratio) {
    return String.format(Locale.ROOT, ratio < 10 ? "%.2fx" : "%.1fx", ratio);
  }

  static String heap(Launcher.Finished process) {
    return process.peakHeapMb().isPresent()
        ? count((double) process.peakHeapMb().getAsLong()) + " MiB"
        : "no collection";
  }
}
