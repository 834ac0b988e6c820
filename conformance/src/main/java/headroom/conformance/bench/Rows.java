package headroom.conformance.bench;

import headroom.conformance.process.Launcher;
import java.util.Locale;

/** Prints results as Markdown, as soon as they are known. */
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

    private final String header;

    Layout(String... columns) {
      header = row(columns) + "\n" + "|---".repeat(columns.length) + "|";
    }

    void printHeader() {
      System.out.println("\n" + header);
    }
  }

  static final String BLANK = "";

  private Rows() {}

  static void print(String... cells) {
    System.out.println(row(cells));
  }

  private static String row(String... cells) {
    return "| " + String.join(" | ", cells) + " |";
  }

  static String goal(String goal, boolean met) {
    return goal + (met ? ": met" : ": **missed**");
  }

  static String seconds(double seconds) {
    return String.format(
        Locale.ROOT, seconds < 1 ? "%.3f s" : seconds < 10 ? "%.2f s" : "%.1f s", seconds);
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
