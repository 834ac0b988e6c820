package headroom.reports.stats;

import headroom.reports.format.Json;
import headroom.reports.format.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the applications of one queue or user fared in a second run.
 *
 * @param compared how many finish in both runs; the runtimes are theirs
 * @param lost how many the second run leaves undone, though the first did that work
 * @param recovered how many finish in the second run only
 * @param inOneRun how many only one of the runs submitted
 * @param shifts the same with both runs under each shift of timing
 */
public record GroupDifference(
    String name,
    RuntimeChange mean,
    RuntimeChange p95,
    long compared,
    long lost,
    long recovered,
    long unfinishedBefore,
    long unfinishedAfter,
    long inOneRun,
    List<GroupDifference> shifts) {
  static final String ALL = "all applications";

  /** Which way it went. */
  public enum Direction {
    GAINS,
    SAME,
    LOSES,
    /** It changes, but timing alone could change it as much. */
    TOO_CLOSE;

    /** Returns its name in tables and JSON. */
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Returns how all applications of one run fared in another. */
  public static GroupDifference ofAll(RunResult before, RunResult after) {
    return of(ALL, PairedApps.of(before, after));
  }

  static GroupDifference of(String name, PairedApps apps) {
    return new GroupDifference(
        name,
        new RuntimeChange(apps.before("mean_runtime"), apps.after("mean_runtime")),
        new RuntimeChange(apps.before("p95_runtime"), apps.after("p95_runtime")),
        apps.finishedInBoth(),
        apps.lost().size(),
        apps.recovered(),
        apps.unfinishedBefore(),
        apps.unfinishedAfter(),
        apps.inOneRun(),
        List.of());
  }

  /** Returns the same with what became of the group under each shift of timing. */
  GroupDifference withShifts(List<GroupDifference> others) {
    return new GroupDifference(
        name,
        mean.withShifts(others.stream().map(GroupDifference::mean).toList()),
        p95.withShifts(others.stream().map(GroupDifference::p95).toList()),
        compared,
        lost,
        recovered,
        unfinishedBefore,
        unfinishedAfter,
        inOneRun,
        others);
  }

  /** Any loss makes it lose: of an application, in the mean or in the p95. */
  public Direction direction() {
    List<Direction> times = List.of(mean.direction(), p95.direction());
    if (lost > 0 || times.contains(Direction.LOSES)) {
      return Direction.LOSES;
    }
    if (recovered == 0 && times.stream().allMatch(Direction.SAME::equals)) {
      return Direction.SAME;
    }
    boolean finishesMore = recovered > 0 && shifts.stream().allMatch(shift -> shift.recovered > 0);
    boolean faster = times.contains(Direction.GAINS) && mean.direction() != Direction.TOO_CLOSE;
    return (finishesMore || faster) && shiftsThatLoseWork() == 0
        ? Direction.GAINS
        : Direction.TOO_CLOSE;
  }

  /** Returns under how many shifts an application no longer finishes. */
  long shiftsThatLoseWork() {
    return shifts.stream().filter(shift -> shift.lost > 0).count();
  }

  /** Returns "root.etl (−40%)", "root.etl (−3%, p95 +20%)" or "root.etl (3 no longer finish)". */
  public String inWords() {
    return name + " (" + details() + ")";
  }

  /** Returns what {@link #inWords} has in brackets. */
  public String details() {
    List<String> parts = new ArrayList<>();
    if (lost > 0) {
      parts.add(
          Words.number((double) lost) + (lost == 1 ? " no longer finishes" : " no longer finish"));
    }
    if (recovered > 0) {
      parts.add(
          Words.number((double) recovered) + (recovered == 1 ? " now finishes" : " now finish"));
    }
    if (parts.isEmpty() || mean.direction() != Direction.SAME) {
      parts.add(mean.relativeInWords());
    }
    boolean p95Matters =
        p95.direction() != Direction.TOO_CLOSE || mean.direction() == Direction.SAME;
    if (p95.direction() != Direction.SAME && mean.direction() != p95.direction() && p95Matters) {
      parts.add("p95 " + p95.relativeInWords());
    }
    return String.join(", ", parts);
  }

  /** Puts those with more lost or recovered first. Of times, halving counts as much as doubling. */
  public static List<GroupDifference> largestFirst(List<GroupDifference> changes) {
    return changes.stream()
        .sorted(
            Comparator.comparingLong((GroupDifference change) -> change.lost + change.recovered)
                .thenComparingDouble(
                    change ->
                        change.compared == 0
                            ? 0
                            : Math.abs(StrictMath.log1p(change.mean.relative())))
                .reversed())
        .toList();
  }

  /** Returns the figures, for {@link Json} to write. */
  public Map<String, @Nullable Object> toJson() {
    var json =
        Json.object(
            "name", name,
            "verdict", direction().label(),
            "runtime_change", mean.relative(),
            "mean_runtime_before_ms", mean.beforeMs(),
            "mean_runtime_after_ms", mean.afterMs(),
            "p95_runtime_before_ms", p95.beforeMs(),
            "p95_runtime_after_ms", p95.afterMs(),
            "finished_in_both", compared,
            "lost", lost,
            "recovered", recovered,
            "unfinished_before", unfinishedBefore,
            "unfinished_after", unfinishedAfter,
            "in_one_run", inOneRun);
    json.putAll(spreadFigures());
    return json;
  }

  /** Returns the spread of the mean runtime, by the names of its columns. Without shifts, NaN. */
  public Map<String, Double> spreadFigures() {
    Spread runtimeMs = mean.spread(RuntimeChange::afterMs);
    Spread change = mean.spread(RuntimeChange::relative);
    Map<String, Double> figures = new LinkedHashMap<>();
    figures.put("mean_runtime_low_ms", runtimeMs.low());
    figures.put("mean_runtime_high_ms", runtimeMs.high());
    figures.put("runtime_change_low", change.low());
    figures.put("runtime_change_high", change.high());
    figures.put("spread_ms", mean.spreadMs());
    figures.replaceAll((column, value) -> shifts.isEmpty() ? Double.NaN : value);
    return figures;
  }
}
