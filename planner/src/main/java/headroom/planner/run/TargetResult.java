package headroom.planner.run;

import headroom.reports.format.Json;
import headroom.reports.format.Words;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.Summary;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one target in one run.
 *
 * @param unfinished how many applications of the whole run did not finish
 * @param lost how many of those the scenario as given finishes
 */
public record TargetResult(Target target, double value, long unfinished, long lost) {
  public static List<TargetResult> of(List<Target> targets, Summary run, long lost) {
    long unfinished = GroupFigures.unfinished(run.cluster());
    return targets.stream()
        .map(target -> new TargetResult(target, target.value(run), unfinished, lost))
        .toList();
  }

  public static boolean allMet(List<TargetResult> results) {
    return results.stream().allMatch(TargetResult::isMet);
  }

  /** A percentile can hide lost work, and the other applications gain by its absence. */
  public boolean isMet() {
    return value <= target.bound() && lost == 0;
  }

  /** Returns whether another run has the opposite verdict on the same target. */
  public boolean contradicts(TargetResult other) {
    return target.equals(other.target) && isMet() != other.isMet();
  }

  /** Returns the value, with the work that it leaves out. */
  public String measured() {
    String figure = target.format(value);
    if (lost > 0) {
      return figure
          + ", but it loses "
          + Words.count(lost, "application")
          + " that the baseline finishes";
    }
    return unfinished == 0 || !Double.isFinite(value)
        ? figure
        : figure
            + ", without the load of "
            + Words.count(unfinished, "application")
            + " that did not finish";
  }

  public String sentence() {
    return "Target " + target.text() + (isMet() ? " is met: " : " is NOT met: ") + measured();
  }

  public Map<String, @Nullable Object> toJson() {
    return Json.object(
        "target",
        target.text(),
        "value",
        value,
        "met",
        isMet(),
        "unfinished",
        unfinished,
        "lost",
        lost);
  }

  public static List<Object> toJson(List<TargetResult> results) {
    return results.stream().<Object>map(result -> result.toJson()).toList();
  }
}
