package headroom.planner.compare;

import headroom.planner.compare.PricedVariant.SeedRun;
import headroom.planner.run.Target;
import headroom.planner.run.TargetResult;
import headroom.reports.format.Json;
import headroom.reports.format.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The choice among variants that differ in cost: the cheapest that meets the targets. Without a
 * target for the applications none wins, and it says what each step up in cost buys.
 */
public final class CostChoice implements Verdict {
  private static final int NAMED = 4;
  private static final int MOST_STEPS = 6;

  /** Only its statistic is used. */
  private static final Target MEAN_RUNTIME = new Target("", "", "mean_runtime", Double.NaN);

  private final List<PricedVariant> cheapestFirst;
  private final List<String> unpriced;
  private final List<Target> goals;
  private final List<PricedVariant> unbeaten;

  private CostChoice(List<PricedVariant> priced, List<String> unpriced, List<Target> goals) {
    this.unpriced = unpriced;
    this.goals = goals;
    cheapestFirst =
        priced.stream().sorted(Comparator.comparingDouble(PricedVariant::cost)).toList();
    unbeaten =
        cheapestFirst.stream()
            .filter(each -> priced.stream().noneMatch(other -> other.beats(each, statistics())))
            .toList();
  }

  /** Returns it, if at least two variants have prices. */
  static Optional<CostChoice> among(List<SeedRun> runs) {
    Map<Map<String, String>, List<SeedRun>> byKeys = new LinkedHashMap<>();
    for (SeedRun run : runs) {
      byKeys.computeIfAbsent(run.variant().keysWithoutSeed(), none -> new ArrayList<>()).add(run);
    }
    List<PricedVariant> all =
        byKeys.entrySet().stream()
            .map(entry -> new PricedVariant(entry.getKey(), entry.getValue()))
            .toList();
    List<PricedVariant> priced = all.stream().filter(each -> each.cost() > 0).toList();
    return priced.size() < 2
        ? Optional.empty()
        : Optional.of(
            new CostChoice(
                priced,
                all.stream().filter(each -> each.cost() == 0).map(PricedVariant::name).toList(),
                runs.get(0).verdicts().stream()
                    .map(TargetResult::target)
                    .filter(target -> !target.isBudget())
                    .toList()));
  }

  /** Returns whether the bills lie more than 1% apart, so that runtime alone cannot decide. */
  boolean costsDiffer() {
    return cheapestFirst.get(cheapestFirst.size() - 1).cost()
        > (1 + PricedVariant.NOTICEABLE) * cheapestFirst.get(0).cost();
  }

  List<PricedVariant> cheapestFirst() {
    return cheapestFirst;
  }

  /** Returns what is set against cost: the targets' statistics, or else the mean runtime. */
  List<Target> statistics() {
    return goals.isEmpty() ? List.of(MEAN_RUNTIME) : goals;
  }

  /** Returns those that nothing beats on both cost and the statistics, the cheapest first. */
  List<PricedVariant> unbeaten() {
    return unbeaten;
  }

  /** Returns whether nothing beats a variant; empty if it has no prices. */
  public Optional<Boolean> isUnbeaten(Variant variant) {
    return cheapestFirst.stream()
        .filter(each -> each.keys().equals(variant.keysWithoutSeed()))
        .findFirst()
        .map(unbeaten::contains);
  }

  /** Returns "cost and p95 wait". */
  public String measures() {
    return Words.listing(
        Stream.concat(Stream.of("cost"), statistics().stream().map(Target::name))
            .distinct()
            .toList(),
        NAMED);
  }

  /** Returns those from which to choose, the cheapest first. */
  private List<PricedVariant> candidates() {
    if (!goals.isEmpty()) {
      // Of equal bills, one that is beaten comes last.
      return cheapestFirst.stream()
          .filter(PricedVariant::meets)
          .sorted(
              Comparator.comparingDouble(PricedVariant::cost)
                  .thenComparing(each -> !unbeaten.contains(each)))
          .toList();
    }
    List<PricedVariant> affordable = unbeaten.stream().filter(PricedVariant::meets).toList();
    double fewest = affordable.stream().mapToDouble(PricedVariant::unfinished).min().orElse(0);
    return affordable.stream().filter(each -> each.unfinished() == fewest).toList();
  }

  private Optional<PricedVariant> ahead() {
    List<PricedVariant> candidates = candidates();
    return goals.isEmpty() && candidates.size() > 1
        ? Optional.empty()
        : candidates.stream().findFirst();
  }

  /** Returns the others that meet the targets and are not clearly dearer. */
  private List<PricedVariant> tied() {
    return ahead().stream()
        .flatMap(
            best ->
                cheapestFirst.stream()
                    .filter(other -> !other.equals(best) && other.meets())
                    .filter(other -> other.unfinished() <= best.unfinished())
                    .filter(other -> !best.isClearlyCheaperThan(other)))
        .toList();
  }

  @Override
  public Optional<Variant> variant() {
    return winner().map(best -> best.runs().get(0).variant());
  }

  private Optional<PricedVariant> winner() {
    return ahead()
        .filter(best -> tied().isEmpty() && best.meetsUnderShifts() && !best.isBeyondHistory());
  }

  @Override
  public String sentence() {
    if (candidates().isEmpty()) {
      return "No variant meets the targets." + nearest();
    }
    if (ahead().isEmpty()) {
      return "No variant wins on both "
          + measures()
          + ". Add a --target to get the cheapest that meets it.";
    }
    PricedVariant best = ahead().orElseThrow();
    String opening =
        goals.isEmpty()
            ? bestOnBoth(best)
            : "%s is the cheapest that meets the targets%s, at %s%s."
                .formatted(best.name(), withSeeds(best), best.costInWords(), againstNext(best));
    return opening + doubts(best);
  }

  private String bestOnBoth(PricedVariant best) {
    if (unbeaten.size() == 1) {
      return "%s has both the lowest cost, %s, and the shortest mean runtime."
          .formatted(best.name(), best.costInWords());
    }
    return "%s is the best %s, at %s."
        .formatted(
            best.name(),
            unbeaten.stream().allMatch(PricedVariant::meets)
                ? "of those that finish most"
                : "within the budget",
            best.costInWords());
  }

  private static String withSeeds(PricedVariant variant) {
    return variant.runs().size() == 1
        ? ""
        : " (with %s of %s seeds)".formatted(variant.seedsThatMeet(), variant.runs().size());
  }

  private String againstNext(PricedVariant best) {
    return candidates().stream()
        .filter(other -> !other.equals(best))
        .findFirst()
        .map(next -> " against " + Words.money(next.cost()) + " for " + next.name())
        .orElse("; no other meets them");
  }

  private String doubts(PricedVariant best) {
    String doubts = "";
    if (!tied().isEmpty()) {
      doubts +=
          " It is too close in cost to call against "
              + Words.listing(tied().stream().map(PricedVariant::name).toList(), NAMED)
              + ".";
    }
    if (!best.meetsUnderShifts()) {
      doubts +=
          " But it misses a target under a shift of timing"
              + candidates().stream()
                  .filter(PricedVariant::meetsUnderShifts)
                  .findFirst()
                  .map(safe -> "; " + safe.name() + " never does, at " + safe.costInWords())
                  .orElse("")
              + ".";
    }
    return doubts + (best.isBeyondHistory() ? " The history cannot tell whether it would be." : "");
  }

  /** Names the variant that misses only a budget, if there is one. */
  private String nearest() {
    return cheapestFirst.stream()
        .filter(
            each ->
                each.runs().stream()
                    .flatMap(run -> run.verdicts().stream())
                    .allMatch(verdict -> verdict.isMet() || !goals.contains(verdict.target())))
        .findFirst()
        .map(
            each ->
                " The cheapest that misses only the budget is %s, at %s."
                    .formatted(each.name(), each.costInWords()))
        .orElse("");
  }

  @Override
  public List<String> sentences() {
    List<String> sentences = new ArrayList<>(List.of(sentence()));
    if (ahead().isEmpty()) {
      sentences.addAll(steps(candidates().isEmpty() ? unbeaten : candidates()));
    } else if (!goals.isEmpty()) {
      cheapestFirst.stream()
          .takeWhile(each -> each.cost() < ahead().orElseThrow().cost())
          .filter(unbeaten::contains)
          .reduce((cheaper, dearer) -> dearer)
          .ifPresent(cheaper -> sentences.add(saving(cheaper, ahead().orElseThrow())));
    }
    sentences.addAll(caveats());
    return sentences;
  }

  private String saving(PricedVariant cheaper, PricedVariant best) {
    return "%s would save %s, but %s%s."
        .formatted(
            cheaper.name(),
            Words.money(best.cost() - cheaper.cost()),
            cheaper.runs().size() == 1
                ? "misses a target"
                : "meets the targets with only %s of %s seeds"
                    .formatted(cheaper.seedsThatMeet(), cheaper.runs().size()),
            ": it has " + figures(cheaper));
  }

  private List<String> steps(List<PricedVariant> rising) {
    List<String> steps = new ArrayList<>();
    PricedVariant first = rising.get(0);
    steps.add("For %s, %s has %s.".formatted(first.costInWords(), first.name(), figures(first)));
    for (int i = 1; i < Math.min(rising.size(), MOST_STEPS); i++) {
      PricedVariant step = rising.get(i);
      double cost = rising.get(i - 1).cost();
      steps.add(
          "For %s more (%s), %s has %s."
              .formatted(
                  Words.money(step.cost() - cost),
                  Words.signedPercent(step.cost() / cost - 1),
                  step.name(),
                  figures(step)));
    }
    if (rising.size() > MOST_STEPS) {
      steps.add("The table marks " + Words.count(rising.size() - MOST_STEPS, "dearer step") + ".");
    }
    return steps;
  }

  private String figures(PricedVariant variant) {
    List<String> figures = new ArrayList<>();
    statistics().stream()
        .map(each -> each.name() + " " + each.format(variant.value(each)))
        .distinct()
        .forEach(figures::add);
    double missed = variant.missedDeadlines();
    if (missed > 0) {
      figures.add(Words.number(missed) + (missed == 1 ? " missed deadline" : " missed deadlines"));
    }
    return Words.listing(figures, figures.size())
        + (variant.runs().size() > 1 ? " on average" : "");
  }

  private List<String> caveats() {
    List<String> caveats = new ArrayList<>();
    double fewest = cheapestFirst.stream().mapToDouble(PricedVariant::unfinished).min().orElse(0);
    List<String> finishLess =
        cheapestFirst.stream()
            .filter(each -> each.unfinished() > fewest)
            .map(PricedVariant::name)
            .toList();
    if (!finishLess.isEmpty()) {
      caveats.add(
          "More applications stay unfinished with %s, so that bill is for less work."
              .formatted(Words.listing(finishLess, NAMED)));
    }
    if (!unpriced.isEmpty()) {
      caveats.add("Left out for want of prices: " + Words.listing(unpriced, NAMED) + ".");
    }
    ahead()
        .filter(best -> best.runs().size() == 1)
        .filter(best -> best.runs().get(0).variant().spec().scenario().hasSeededSpotLosses())
        .ifPresent(
            best ->
                caveats.add(
                    "That is one draw of the spot losses. Add --vary seed=1..10 to see whether it holds."));
    return caveats;
  }

  @Override
  public Map<String, @Nullable Object> toJson() {
    return Json.object(
        "by", "cost",
        "winner", winner().map(PricedVariant::keys).orElse(null),
        "ahead", ahead().map(PricedVariant::keys).orElse(null),
        "too_close", tied().stream().map(PricedVariant::keys).toList(),
        "cost", ahead().map(PricedVariant::cost).orElse(null),
        "sentence", String.join(" ", sentences()));
  }
}
