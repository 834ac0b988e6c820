package headroom.planner.plan;

import headroom.engine.spec.NodeGroup;
import headroom.planner.run.Target;
import headroom.reports.format.Words;
import headroom.traces.scenario.NodeShape;
import java.util.ArrayList;
import java.util.List;

/** A plan in one sentence, for whoever pays. */
final class PlanDecision {
  private static final int MOST_TARGETS = 3;

  private PlanDecision() {}

  static String sentence(Plan plan) {
    NodeGroup today = plan.request().findGroup(plan.request().spec().scenario());
    List<String> clauses = new ArrayList<>();
    for (SizeCurve curve : plan.answers()) {
      clauses.add("for " + curve.label() + ", " + size(plan, curve, today));
    }
    List<String> targets = plan.request().targets().stream().map(Target::inWords).toList();
    boolean allHaveAnswers = plan.answers().stream().allMatch(curve -> curve.answer().isPresent());
    return Words.heading(String.join("; ", clauses))
        + (allHaveAnswers ? ", so that " : ". The aim is that ")
        + Words.listing(targets, MOST_TARGETS)
        + ".";
  }

  private static String size(Plan plan, SizeCurve curve, NodeGroup today) {
    if (curve.answer().isEmpty()) {
      return curve.isHopeless()
          ? "no number of nodes is enough, so change the settings"
          : "no size that was tried is enough";
    }
    int nodes = curve.answer().getAsInt();
    List<String> remarks = new ArrayList<>();
    if (curve.shape().isEmpty()) {
      int more = nodes - today.count();
      remarks.add(
          more == 0
              ? "as today"
              : Words.number(Math.abs(more)) + (more > 0 ? " more" : " fewer") + " than today");
    }
    plan.seeds(curve)
        .map(SeedRange::nodes)
        .filter(NodeRange::isWide)
        .ifPresent(range -> remarks.add(range.inWords() + " by chance"));
    plan.range(curve)
        .filter(NodeRange::isWide)
        .ifPresent(range -> remarks.add(range.inWords() + " within what the history leaves open"));
    plan.halfUseAnswer(curve)
        .map(half -> half.half().answer())
        .filter(half -> half.isPresent() && half.getAsInt() != nodes)
        .ifPresent(half -> remarks.add(half.getAsInt() + " if tasks use half the CPU assumed"));
    Double price =
        curve.shape().isPresent() ? Double.valueOf(curve.pricePerHour() / nodes) : today.price();
    return "run "
        + Words.count(nodes, curve.shape().map(NodeShape::name).orElse(today.name()) + " node")
        + (remarks.isEmpty() ? "" : " (" + String.join("; ", remarks) + ")")
        + (price == null ? "" : " for " + Words.money(price * nodes) + " an hour")
        + (plan.cost(curve).stream().allMatch(PlanCost::isWithinBudgets)
            ? ""
            : ", which is over the budget");
  }
}
