package headroom.planner.plan;

import headroom.engine.spec.NodeGroup;
import headroom.planner.run.Target;
import headroom.planner.run.TargetResult;
import headroom.reports.format.Json;
import headroom.reports.format.Words;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.Summary;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The bill of a size, spare nodes included. Over several seeds, it is what nine in ten stay within.
 *
 * @param cost 0 without prices
 * @param budgets the verdicts on the targets for cost and node hours
 */
public record PlanCost(
    double cost, double nodeHours, long spanMs, int seeds, List<TargetResult> budgets) {
  private static final double HOUR_MS = 3_600_000;

  /** Returns it from the runs of one size, if there are prices or budgets. */
  static Optional<PlanCost> of(PlanRequest request, NodeGroup group, List<Summary> runs) {
    double price = Objects.requireNonNullElse(group.price(), 0.0);
    // The runs are without the spare nodes, which are paid for all the same.
    ToDoubleFunction<Summary> spareHours =
        run ->
            request.spare()
                * (double) Math.max(0, Math.min(run.endMs(), group.leaveMs()) - group.joinMs())
                / HOUR_MS;
    double cost =
        high(runs, run -> GroupFigures.cost(run.cluster()) + price * spareHours.applyAsDouble(run));
    double hours =
        high(
            runs,
            run -> run.cluster().value(GroupFigures.NODE_HOURS) + spareHours.applyAsDouble(run));
    List<TargetResult> budgets =
        request.budgets().stream()
            .map(budget -> new TargetResult(budget, value(budget, runs, cost, hours), 0, 0))
            .toList();
    return cost == 0 && budgets.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new PlanCost(cost, hours, (long) high(runs, Summary::endMs), runs.size(), budgets));
  }

  private static double value(Target budget, List<Summary> runs, double cost, double hours) {
    if (!budget.queue().isEmpty()) {
      return high(runs, run -> GroupFigures.cost(budget.group(run)));
    }
    return budget.statistic().equals(GroupFigures.COST) ? cost : hours;
  }

  private static double high(List<Summary> runs, ToDoubleFunction<Summary> figure) {
    return runs.stream()
        .mapToDouble(figure)
        .sorted()
        .toArray()[SeedRange.mustMeet(runs.size()) - 1];
  }

  boolean isWithinBudgets() {
    return TargetResult.allMet(budgets);
  }

  /** Returns what follows the sentence about the size. */
  public String sentence() {
    String upTo = seeds > 1 ? "up to " : "";
    String hours = Words.number(nodeHours) + " node hours";
    return "The cluster then %s over %s."
            .formatted(
                cost == 0
                    ? "takes " + upTo + hours
                    : "costs " + upTo + Words.money(cost) + ", for " + hours,
                Words.duration((double) spanMs))
        + budgets.stream()
            .map(
                budget ->
                    " The budget %s %s: %s."
                        .formatted(
                            budget.target().text(),
                            budget.isMet() ? "holds" : "does NOT hold",
                            budget.measured()))
            .collect(Collectors.joining());
  }

  public Map<String, @Nullable Object> toJson() {
    return Json.object(
        "cost",
        cost > 0 ? cost : null,
        "node_hours",
        nodeHours,
        "budgets",
        TargetResult.toJson(budgets));
  }
}
