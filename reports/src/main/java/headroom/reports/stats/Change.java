package headroom.reports.stats;

import static headroom.reports.stats.GroupFigures.runtimeMs;
import static headroom.reports.stats.GroupFigures.unfinished;

import headroom.reports.format.Json;
import headroom.reports.format.Words;
import java.util.Locale;

/** How the applications of one queue or user fared in a second run, by their runtime. */
public record Change(String name, GroupStatistics before, GroupStatistics after) {
  /** A smaller change of the mean runtime is called none. */
  private static final double NOTICEABLE = 0.01;

  /** Runtimes move by up to a heartbeat for no reason worth telling. */
  private static final double NOTICEABLE_MS = 1000;

  /** Which way it went. */
  public enum Verdict {
    GAINS,
    SAME,
    LOSES
  }

  /** Finishing counts before speed, since losing the slowest applications flatters a mean. */
  public Verdict verdict() {
    if (unfinishedShift() != 0) {
      return unfinishedShift() < 0 ? Verdict.GAINS : Verdict.LOSES;
    }
    if (Math.abs(relative()) >= NOTICEABLE
        && Math.abs(runtimeMs(after) - runtimeMs(before)) >= NOTICEABLE_MS) {
      return relative() < 0 ? Verdict.GAINS : Verdict.LOSES;
    }
    return Verdict.SAME;
  }

  /** Returns the change of the mean runtime as a fraction; NaN if either run finished nothing. */
  public double relative() {
    return Double.isFinite(runtimeMs(after))
        ? (runtimeMs(after) - runtimeMs(before)) / Math.max(1, runtimeMs(before))
        : Double.NaN;
  }

  /** Returns "+12%", "−40%", or nothing where there is no figure. */
  public String relativeInWords() {
    return Double.isNaN(relative()) ? "" : Words.signedPercent(relative());
  }

  /** Returns "root.etl (−40%)", or "root.etl (unfinished 0 → 3)". */
  public String inWords() {
    return name
        + " ("
        + (unfinishedShift() == 0
            ? relativeInWords()
            : "unfinished " + unfinished(before) + " → " + unfinished(after))
        + ")";
  }

  /** Returns how much changed, as a factor's logarithm, so that halving equals doubling. */
  double size() {
    return unfinishedShift() != 0
        ? Double.MAX_VALUE * Math.abs(unfinishedShift())
        : Double.isNaN(relative()) ? 0 : Math.abs(StrictMath.log1p(relative()));
  }

  Object toJson() {
    return Json.object(
        "name", name,
        "verdict", verdict().name().toLowerCase(Locale.ROOT),
        "runtime_change", relative(),
        "mean_runtime_before_ms", runtimeMs(before),
        "mean_runtime_after_ms", runtimeMs(after),
        "unfinished_before", unfinished(before),
        "unfinished_after", unfinished(after));
  }

  private double unfinishedShift() {
    return unfinishedShare(after) - unfinishedShare(before);
  }

  private static double unfinishedShare(GroupStatistics group) {
    return (double) unfinished(group) / (double) Math.max(1, group.applications());
  }
}
