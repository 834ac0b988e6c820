package headroom.planner.run;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.reports.stats.Summary;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.TreeMap;

/**
 * How many shifts of timing a command runs beside each exact run.
 *
 * @param asked empty to let the size of the runs decide
 */
public record ShiftCount(OptionalInt asked) {
  public static final ShiftCount BY_SIZE = new ShiftCount(OptionalInt.empty());

  private static final int MOST = 100;

  // What a run and an application cost, in containers. The tasks in executors are not counted.
  private static final double RUN_COST = 5000;
  private static final double APP_COST = 100;

  /** The shifts from each cost of all exact runs on. It is not a time, which would vary. */
  private static final NavigableMap<Double, Integer> BY_COST =
      new TreeMap<>(Map.of(0.0, 8, 1e5, 4, 1e6, 2, 1e7, 1));

  /** Returns the number that {@code --shifts} gives. */
  public static ShiftCount of(int shifts) {
    if (shifts < 0 || shifts > MOST) {
      throw new InputException(
          Location.of("--shifts"),
          shifts + " is not from 0 to " + MOST,
          "give a number such as 8, or 0 for the exact runs alone");
    }
    return new ShiftCount(OptionalInt.of(shifts));
  }

  /** Returns the number for a command with these exact runs. */
  public int beside(List<Summary> runs) {
    double cost =
        runs.stream()
            .map(Summary::cluster)
            .mapToDouble(
                run -> RUN_COST + APP_COST * (double) run.applications() + run.value("containers"))
            .sum();
    return asked.orElse(Objects.requireNonNull(BY_COST.floorEntry(cost)).getValue());
  }
}
