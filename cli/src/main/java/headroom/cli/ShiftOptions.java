package headroom.cli;

import headroom.planner.run.ShiftCount;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag that says how often a result is tested for close races. */
final class ShiftOptions {
  @Option(
      names = "--shifts",
      paramLabel = "N",
      description =
          "Repeat each run under N seeded shifts of timing, to show what close races decide (default: 8, and down to 1 for large runs).")
  private @Nullable Integer shifts;

  ShiftCount count() {
    return shifts == null ? ShiftCount.BY_SIZE : ShiftCount.of(shifts);
  }
}
