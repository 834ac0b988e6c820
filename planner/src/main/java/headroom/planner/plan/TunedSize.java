package headroom.planner.plan;

import headroom.reports.format.Json;
import headroom.reports.format.Words;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The fewest nodes that were found to meet the targets when the settings may change too.
 *
 * @param nodes spare ones included; empty if none of the settings tried meets the targets
 * @param values the settings, by keys as {@code --set} takes them; none if changing them saves no
 *     node
 * @param losers the queues and users that fare worse than at the answer without tuning
 * @param metOnUnseenLoad how many targets it meets in each resampling of the load
 * @param untunedOnUnseenLoad the same for the answer without tuning
 * @param cost of the changed settings, if there are prices or budgets
 */
public record TunedSize(
    SizeCurve curve,
    OptionalInt nodes,
    SortedMap<String, String> values,
    List<String> losers,
    List<Long> metOnUnseenLoad,
    List<Long> untunedOnUnseenLoad,
    int runs,
    Optional<PlanCost> cost) {
  private static final int NAMED = 4;

  /** Makes one without other settings. */
  static TunedSize unchanged(SizeCurve curve, int runs) {
    return new TunedSize(
        curve,
        curve.answer(),
        new TreeMap<>(),
        List.of(),
        List.of(),
        List.of(),
        runs,
        Optional.empty());
  }

  /** Returns what follows the sentence about the curve's own answer. */
  String sentence(PlanRequest request) {
    if (values.isEmpty()) {
      return "None of the settings tried in %s meets the targets%s."
          .formatted(
              Words.count(runs, "run"),
              curve.answer().isPresent() ? " with fewer nodes" : " either");
    }
    String unseen =
        metOnUnseenLoad.isEmpty()
            ? ""
            : " On %s of the load, which the search did not see, that meets %s of %s%s."
                .formatted(
                    Words.count(metOnUnseenLoad.size(), "resampling"),
                    listing(metOnUnseenLoad),
                    Words.count(request.targets().size(), "target"),
                    untunedOnUnseenLoad.isEmpty()
                        ? ""
                        : ", and the answer without tuning " + listing(untunedOnUnseenLoad));
    return "With %s changed it takes %s%s: %s.%s%s"
        .formatted(
            Words.count(values.size(), "setting"),
            Words.count(nodes.orElseThrow(), request.group() + " node"),
            curve.answer().isPresent() ? " instead of " + curve.answer().getAsInt() : "",
            values.entrySet().stream().map(Object::toString).collect(Collectors.joining(", ")),
            losers.isEmpty()
                ? ""
                : " The runtime gets worse for " + Words.listing(losers, NAMED) + ".",
            unseen + cost.map(bill -> " " + bill.sentence()).orElse(""));
  }

  public Object toJson() {
    var json =
        Json.object(
            "growth", curve.growth(),
            "nodes", nodes.isPresent() ? nodes.getAsInt() : null,
            "set", values,
            "targets_met_on_unseen_load", metOnUnseenLoad,
            "runs", runs);
    cost.map(PlanCost::toJson).ifPresent(json::putAll);
    return json;
  }

  private static String listing(List<Long> counts) {
    return Words.listing(counts.stream().map(String::valueOf).toList(), counts.size());
  }
}
