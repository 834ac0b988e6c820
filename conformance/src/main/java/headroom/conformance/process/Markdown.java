package headroom.conformance.process;

import java.lang.management.ManagementFactory;
import java.util.Locale;

/** Prints measurements as Markdown tables, each row as soon as it is known. */
public final class Markdown {
  private Markdown() {}

  public static void printHeader(String... columns) {
    System.out.println();
    print(columns);
    System.out.println("|---".repeat(columns.length) + "|");
  }

  public static void print(String... cells) {
    System.out.println("| " + String.join(" | ", cells) + " |");
  }

  public static String seconds(double seconds) {
    return String.format(
        Locale.ROOT, seconds < 1 ? "%.3f s" : seconds < 10 ? "%.2f s" : "%.1f s", seconds);
  }

  /** Describes this machine, and how busy it was in the last minute. */
  public static String machine() {
    var system = ManagementFactory.getOperatingSystemMXBean();
    return String.format(
        Locale.ROOT,
        "%d cores, %s, Java %s, load average %.1f",
        system.getAvailableProcessors(),
        system.getArch(),
        Runtime.version(),
        system.getSystemLoadAverage());
  }
}
