package headroom.reports.explain;

import headroom.engine.cost.CostItem;
import headroom.reports.format.Words;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.Summary;
import headroom.reports.tables.ResultTable;
import headroom.reports.tables.RunFolder;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** A run's bill in words. */
public final class Costs {
  private Costs() {}

  /** Returns the cost of each purpose that has any. */
  public static Map<CostItem.Purpose, Double> byPurpose(RunFolder run) {
    Map<CostItem.Purpose, Double> costs = new EnumMap<>(CostItem.Purpose.class);
    if (run.has(ResultTable.COSTS)) {
      run.forEachRow(
          ResultTable.COSTS,
          row ->
              costs.merge(
                  row.constant(CostItem.Purpose.class, "purpose"),
                  row.number("cost"),
                  Double::sum));
    }
    return costs;
  }

  /** Returns the sentence about the bill, if nodes have prices. */
  public static Optional<String> inBrief(Summary summary) {
    double cost = GroupFigures.cost(summary.cluster());
    double charged = summary.users().values().stream().mapToDouble(GroupFigures::cost).sum();
    return cost == 0
        ? Optional.empty()
        : Optional.of(
            "The nodes cost %s for %s node hours. Containers held %s of that."
                .formatted(
                    Words.money(cost),
                    Words.number(summary.cluster().value(GroupFigures.NODE_HOURS)),
                    Words.percent(charged / cost)));
  }
}
