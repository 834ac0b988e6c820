package headroom.planner.plan;

import headroom.engine.input.Setting;
import headroom.engine.input.Units;
import headroom.engine.input.Warnings;
import headroom.planner.plan.SizeSearch.SearchRole;
import headroom.planner.run.RunSpec;
import headroom.planner.search.SettingsSearch;
import headroom.planner.sweep.Sweep;
import headroom.reports.explain.BeyondHistory;
import headroom.reports.explain.ContentionLoss;
import headroom.reports.explain.Endings;
import headroom.reports.explain.Observations;
import headroom.reports.format.Words;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.RunResult;
import headroom.reports.stats.Summary;
import headroom.traces.scenario.NodeShape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/**
 * The curves of a plan: for each growth factor, one for each node type.
 *
 * @param ranges of every curve if the shape of any application is an estimate, and else of none
 * @param atHalfUse of every curve if an answer rests on assumed CPU use, and else of none
 * @param seeds of the curves into which chance enters; each of those is that of its deciding seed
 * @param tuned for each answer, if the settings may change too
 */
public record Plan(
    PlanRequest request,
    List<SizeCurve> curves,
    Map<SizeCurve, NodeRange> ranges,
    Map<SizeCurve, SizeCurve> atHalfUse,
    List<SeedRange> seeds,
    List<TunedSize> tuned) {
  /** Searches. */
  public static Plan search(PlanRequest request, Sweep sweep) {
    RunSpec spec = sweep.shared(request.spec());
    request.findGroup(spec.scenario());
    request.budgets().forEach(budget -> budget.requirePrices(request.hasPrices(spec.scenario())));
    OfferedLoad load = OfferedLoad.of(spec);
    List<SeedSearch> own = searches(request, spec, load, sweep, /* findsFewest= */ true);
    List<List<SeedSearch>> byShape = new ArrayList<>(List.of(own));
    if (load.hasEstimatedShapes()) {
      spec.withOtherEstimatedShapes()
          .forEach(
              other ->
                  byShape.add(searches(request, other, load, sweep, /* findsFewest= */ false)));
    }
    SeedSearch.runAll(
        byShape.stream().flatMap(List::stream).toList(),
        sweep,
        () -> of(request, own, Map.of(), Map.of()).bestSoFar().ifPresent(sweep::showBest));
    Map<SizeCurve, NodeRange> ranges = new HashMap<>();
    for (SeedSearch search : load.hasEstimatedShapes() ? own : List.<SeedSearch>of()) {
      int position = own.indexOf(search);
      ranges.put(
          search.deciding(),
          NodeRange.of(byShape.stream().map(each -> each.get(position).deciding()).toList()));
    }
    Map<SizeCurve, SizeCurve> atHalfUse = new HashMap<>();
    if (own.stream().map(SeedSearch::deciding).anyMatch(SizeCurve::restsOnAssumedCpu)) {
      List<SeedSearch> halved =
          searches(request, spec.withAssumedCpuTimes(0.5), load, sweep, /* findsFewest= */ false);
      SeedSearch.runAll(halved, sweep, () -> {});
      own.forEach(
          search -> atHalfUse.put(search.deciding(), halved.get(own.indexOf(search)).deciding()));
    }
    return of(request, own, ranges, atHalfUse);
  }

  private static Plan of(
      PlanRequest request,
      List<SeedSearch> searches,
      Map<SizeCurve, NodeRange> ranges,
      Map<SizeCurve, SizeCurve> atHalfUse) {
    return new Plan(
        request,
        searches.stream().map(SeedSearch::deciding).toList(),
        ranges,
        atHalfUse,
        searches.stream()
            .filter(search -> search.curves().size() > 1)
            .map(search -> new SeedRange(search.curves(), search.deciding()))
            .toList(),
        List.of());
  }

  /** Returns it with the answers for changed settings, each sought in at most that many runs. */
  public Plan withTuning(OptionalInt mostRuns, Sweep sweep) {
    RunResult asGiven = sweep.inMemory(List.of(sweep.shared(request.spec()))).get(0).result();
    int runs = mostRuns.orElseGet(() -> SettingsSearch.defaultRuns(asGiven.summary()));
    return new Plan(
        request,
        curves,
        ranges,
        atHalfUse,
        seeds,
        answers().stream()
            .map(curve -> new SizeTuner(request, curve, seeds(curve), asGiven, runs, sweep).tune())
            .toList());
  }

  /** Returns the first of those answers that changes a setting. */
  public Optional<TunedSize> firstTuned() {
    return tuned.stream().filter(size -> !size.values().isEmpty()).findFirst();
  }

  /** Returns "287 nodes", or "287, 410, ? nodes" for several growth factors. */
  private Optional<String> bestSoFar() {
    List<OptionalInt> sizes = answers().stream().map(SizeCurve::answer).toList();
    return sizes.stream().allMatch(OptionalInt::isEmpty)
        ? Optional.empty()
        : Optional.of(
            sizes.stream()
                .map(nodes -> nodes.isEmpty() ? "?" : String.valueOf(nodes.getAsInt()))
                .collect(Collectors.joining(", ", "", " nodes")));
  }

  public Optional<NodeRange> range(SizeCurve curve) {
    return Optional.ofNullable(ranges.get(curve));
  }

  public Optional<SeedRange> seeds(SizeCurve curve) {
    return seeds.stream().filter(range -> range.deciding().equals(curve)).findFirst();
  }

  /** Returns the bill of a curve's answer, if it has one and there are prices or budgets. */
  public Optional<PlanCost> cost(SizeCurve curve) {
    return curve.answer().isEmpty()
        ? Optional.empty()
        : curve.cost(
            seeds(curve).map(SeedRange::curves).orElse(List.of(curve)).stream()
                .map(seed -> seed.summaries().get(curve.answer().getAsInt()))
                .filter(Objects::nonNull)
                .toList());
  }

  /** Returns the best curve of each growth factor: the cheapest, if any meets the targets. */
  public List<SizeCurve> answers() {
    return cheapest(curves);
  }

  /** Returns the best at half the assumed CPU use for an answer's growth, if that was sought. */
  public Optional<HalfUseAnswer> halfUseAnswer(SizeCurve answer) {
    return cheapest(curves.stream().map(atHalfUse::get).filter(Objects::nonNull).toList()).stream()
        .filter(half -> half.growth() == answer.growth())
        .findFirst()
        .map(half -> new HalfUseAnswer(answer, half));
  }

  private static List<SizeCurve> cheapest(List<SizeCurve> curves) {
    Map<Double, SizeCurve> best = new LinkedHashMap<>();
    curves.forEach(
        curve ->
            best.merge(
                curve.growth(),
                curve,
                (held, other) -> other.pricePerHour() < held.pricePerHour() ? other : held));
    return List.copyOf(best.values());
  }

  public boolean isMet() {
    return tuned.isEmpty()
        ? answers().stream()
            .allMatch(curve -> curve.answer().isPresent() && isAffordable(cost(curve)))
        : tuned.stream()
            .allMatch(
                size ->
                    size.nodes().isPresent()
                        && isAffordable(size.cost().or(() -> cost(size.curve()))));
  }

  private static boolean isAffordable(Optional<PlanCost> cost) {
    return cost.stream().allMatch(PlanCost::isWithinBudgets);
  }

  /** More nodes can cost less, where they end the run sooner. */
  private String affordableSize(SizeCurve curve) {
    return isAffordable(cost(curve)) || seeds(curve).isPresent()
        ? ""
        : curve.summaries().entrySet().stream()
            .filter(
                size ->
                    curve.met(size.getKey()) && isAffordable(curve.cost(List.of(size.getValue()))))
            .findFirst()
            .map(
                size ->
                    " With "
                        + Words.count(size.getKey(), "node")
                        + ", both the targets and the budget hold.")
            .orElse("");
  }

  /** Returns the warnings of the runs, each once. */
  public Warnings warnings() {
    Warnings warnings = new Warnings();
    // Those of other sizes would repeat these with other numbers.
    curves.forEach(curve -> curve.finalRun().warnings().forEach(warnings::add));
    return warnings;
  }

  /** Returns the answers in plain sentences. */
  public List<String> findings() {
    List<String> findings = new ArrayList<>();
    for (SizeCurve curve : answers()) {
      String load = curve.opening();
      String range =
          seeds(curve).map(chance -> " " + chance.sentence()).orElse("")
              + range(curve).map(nodes -> " " + nodes.sentence()).orElse("");
      if (curve.answer().isEmpty()) {
        findings.add(load + ", " + whyNoAnswer(curve) + range);
        findings.addAll(curve.obstacle().sentences());
        ContentionLoss.cost(curve.finalRun()).ifPresent(findings::add);
      } else {
        findings.add(load + ", " + answer(curve, curve.answer().getAsInt()) + range);
        cost(curve).ifPresent(cost -> findings.add(cost.sentence() + affordableSize(curve)));
      }
      halfUseAnswer(curve).map(HalfUseAnswer::sentence).ifPresent(findings::add);
      tuned.stream()
          .filter(size -> size.curve().equals(curve))
          .forEach(size -> findings.add(size.sentence(request)));
    }
    curves.stream()
        .filter(curve -> curve.answer().isEmpty() && !answers().contains(curve))
        .forEach(
            curve ->
                findings.add(
                    "Ruled out at "
                        + curve.label()
                        + ": "
                        + whyNoAnswer(curve)
                        + " "
                        + String.join(" ", curve.obstacle().sentences())));
    findings.addAll(beyondHistory());
    Observations.unbookedResources(curves.get(0).finalRun()).ifPresent(findings::add);
    Observations.estimatedShapes(curves.get(0).finalRun()).ifPresent(findings::add);
    answers().stream()
        .flatMap(curve -> settingsFirst(curve).stream())
        .findFirst()
        .ifPresent(findings::add);
    return findings;
  }

  /** Returns a sentence for each way in which an answer leaves what the history can tell. */
  public List<String> beyondHistory() {
    Map<String, Summary> runs = new LinkedHashMap<>();
    for (SizeCurve curve : curves) {
      String nodes =
          curve.answer().isPresent()
              ? Words.count(curve.answer().getAsInt(), "node")
              : "the largest size tried";
      runs.put(nodes + " at " + curve.label(), curve.finalRun());
    }
    return BeyondHistory.sentences(runs);
  }

  private String whyNoAnswer(SizeCurve curve) {
    String nodes = request.group() + " nodes";
    if (curve.isHopeless()) {
      return "no number of " + nodes + " meets the targets.";
    }
    return request.mostNodes() >= PlanRequest.DEFAULT_MOST_NODES
        ? "no number of %s up to %s (--max-nodes) meets the targets."
            .formatted(nodes, Words.number(request.mostNodes()))
        : ("the search ended at --max-nodes %s before it met the targets. More %s may meet"
                + " them: raise --max-nodes.")
            .formatted(request.mostNodes(), nodes);
  }

  /** Limits grow with the cluster, so nodes can be a costly way to do what a setting would. */
  private Optional<String> settingsFirst(SizeCurve curve) {
    int today = request.findGroup(request.spec().scenario()).count();
    int nodes = curve.answer().orElse(0);
    Map.Entry<Integer, Summary> tooFew = curve.summaries().lowerEntry(nodes);
    if (tooFew == null
        || !tuned.isEmpty()
        || nodes - request.spare() <= today * curve.growth()
        || curve.shape().isPresent()) {
      return Optional.empty();
    }
    GroupStatistics cluster = tooFew.getValue().cluster();
    long limitedMs = curve.limitedMs(tooFew.getKey());
    return 2 * limitedMs <= cluster.unmetMs()
        ? Optional.empty()
        : Optional.of(
            "Try settings before buying: with "
                + Words.count(tooFew.getKey(), "node")
                + " at "
                + curve.label()
                + ", "
                + Words.percent((double) limitedMs / (double) cluster.unmetMs())
                + " of the waiting is due to limits in the configuration, and not to a lack of room. 'headroom advise' finds the ones to change, and --tune the nodes that they save.");
  }

  private String answer(SizeCurve curve, int nodes) {
    Summary summary = curve.finalRun();
    String measured =
        curve.verdicts(nodes).stream()
            .map(verdict -> verdict.target().text() + " (" + verdict.measured() + ")")
            .collect(Collectors.joining(" and "));
    String spare = request.spare() == 0 ? "" : ", with " + request.spare() + " of them failed";
    String price =
        curve
            .shape()
            .map(
                shape ->
                    " They are of the type %s, the cheapest at %s an hour."
                        .formatted(shape.name(), Units.formatNumber(curve.pricePerHour())))
            .orElse("");
    List<String> misses = curve.largerMisses().stream().map(String::valueOf).toList();
    String unsteady =
        misses.isEmpty()
            ? ""
            : " Waits do not fall steadily with size here: "
                + Words.listing(misses, 5)
                + " nodes miss a target, so leave a margin.";
    String ending = Endings.earlyEnd(summary).map(sentence -> " " + sentence).orElse("");
    return "it takes "
        + Words.count(nodes, request.group() + " node")
        + " to meet "
        + measured
        + spare
        + "."
        + price
        + unsteady
        + ending;
  }

  private static List<SeedSearch> searches(
      PlanRequest request, RunSpec spec, OfferedLoad load, Sweep sweep, boolean findsFewest) {
    var asGiven = new RunAsGiven(spec, sweep);
    List<SeedSearch> searches = new ArrayList<>();
    double ownGrowth = spec.scenario().options().find("growth").map(Setting::asDouble).orElse(1.0);
    for (double growth :
        request.growths().isEmpty() ? List.of(ownGrowth) : new LinkedHashSet<>(request.growths())) {
      RunSpec grown =
          growth == ownGrowth
              ? spec
              : spec.with(Map.of("growth", String.valueOf(growth)), "--growth");
      double loadMb = load.memoryMb() * growth / ownGrowth;
      List<Optional<NodeShape>> shapes =
          request.shapes().isEmpty()
              ? List.of(Optional.empty())
              : request.shapes().stream().map(Optional::of).toList();
      for (Optional<NodeShape> shape : shapes) {
        List<RunSpec> seeded = SeedRange.seeded(grown, request.seeds());
        List<SizeCurve> curves = new ArrayList<>();
        for (RunSpec each : seeded) {
          SearchRole role = SearchRole.of(curves.size(), seeded.size());
          curves.add(
              new SizeCurve(request, asGiven, loadMb, each, growth, shape.orElse(null), role));
        }
        searches.add(new SeedSearch(curves, findsFewest));
      }
    }
    return searches;
  }
}
