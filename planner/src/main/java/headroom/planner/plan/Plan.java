package headroom.planner.plan;

import headroom.engine.input.Setting;
import headroom.engine.input.Units;
import headroom.engine.input.Warnings;
import headroom.planner.run.RunSpec;
import headroom.planner.sweep.Sweep;
import headroom.planner.sweep.TrialOutcome;
import headroom.reports.explain.Bottleneck;
import headroom.reports.explain.Endings;
import headroom.reports.format.Words;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.Summary;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The curves of a plan: for each growth factor, one for each node type. */
public record Plan(PlanRequest request, List<Curve> curves) {
  private record Probe(Curve curve, int nodes) {}

  /** Searches. All curves advance together, so that a batch has a run for each core. */
  public static Plan search(PlanRequest request, Sweep sweep) {
    List<Curve> curves = curves(request, sweep.shared(request.spec()));
    for (List<Probe> probes = probes(curves); !probes.isEmpty(); probes = probes(curves)) {
      List<TrialOutcome> outcomes =
          sweep.inMemory(probes.stream().map(probe -> probe.curve.spec(probe.nodes)).toList());
      for (int i = 0; i < probes.size(); i++) {
        probes.get(i).curve.record(probes.get(i).nodes, outcomes.get(i).result());
      }
    }
    return new Plan(request, curves);
  }

  /** Returns the best curve of each growth factor: the cheapest, if any meets the targets. */
  public List<Curve> answers() {
    Map<Double, Curve> best = new LinkedHashMap<>();
    curves.forEach(
        curve ->
            best.merge(
                curve.growth(),
                curve,
                (held, other) -> other.pricePerHour() < held.pricePerHour() ? other : held));
    return List.copyOf(best.values());
  }

  public boolean isMet() {
    return answers().stream().allMatch(curve -> curve.answer().isPresent());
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
    for (Curve curve : answers()) {
      String load =
          curve.growth() == 1
              ? "At today's load"
              : "At " + Units.formatNumber(curve.growth()) + " times the load";
      if (curve.answer().isEmpty()) {
        findings.add(load + ", no number of " + request.group() + " nodes meets the targets.");
        findings.addAll(curve.obstacle().sentences());
      } else {
        findings.add(load + ", " + answer(curve, curve.answer().getAsInt()));
      }
    }
    answers().stream()
        .flatMap(curve -> settingsFirst(curve).stream())
        .findFirst()
        .ifPresent(findings::add);
    return findings;
  }

  /** Limits grow with the cluster, so nodes can be a costly way to do what a setting would. */
  private Optional<String> settingsFirst(Curve curve) {
    int today = request.findGroup(request.spec().scenario()).count();
    int nodes = curve.answer().orElse(0);
    Map.Entry<Integer, Summary> tooFew = curve.summaries().lowerEntry(nodes);
    if (tooFew == null
        || nodes - request.spare() <= today * curve.growth()
        || curve.shape().isPresent()) {
      return Optional.empty();
    }
    GroupStatistics cluster = tooFew.getValue().cluster();
    long limitedMs =
        cluster.unmetMsByCause().entrySet().stream()
            .filter(cause -> Bottleneck.isLimit(cause.getKey()))
            .mapToLong(Map.Entry::getValue)
            .sum();
    return 2 * limitedMs <= cluster.unmetMs()
        ? Optional.empty()
        : Optional.of(
            "Try settings before buying: with "
                + Words.count(tooFew.getKey(), "node")
                + " at "
                + curve.label()
                + ", "
                + Words.percent((double) limitedMs / (double) cluster.unmetMs())
                + " of the waiting is due to limits in the configuration, and not to a lack of room. 'headroom advise' finds the ones to change.");
  }

  private String answer(Curve curve, int nodes) {
    Summary summary = curve.finalRun();
    String measured =
        request.targets().stream()
            .map(target -> target.text() + " (" + target.format(target.value(summary)) + ")")
            .collect(Collectors.joining(" and "));
    String spare = request.spare() == 0 ? "" : ", with " + request.spare() + " of them failed";
    String price =
        curve
            .shape()
            .map(
                shape ->
                    " They are of the type "
                        + shape.name()
                        + ", the cheapest at "
                        + Units.formatNumber(curve.pricePerHour())
                        + " an hour.")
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

  private static List<Curve> curves(PlanRequest request, RunSpec spec) {
    List<Curve> curves = new ArrayList<>();
    double ownGrowth = spec.scenario().options().find("growth").map(Setting::asDouble).orElse(1.0);
    for (double growth :
        request.growths().isEmpty() ? List.of(ownGrowth) : new LinkedHashSet<>(request.growths())) {
      RunSpec grown =
          growth == ownGrowth
              ? spec
              : spec.with(Map.of("growth", String.valueOf(growth)), "--growth");
      if (request.shapes().isEmpty()) {
        curves.add(new Curve(request, grown, growth, null));
      }
      request.shapes().forEach(shape -> curves.add(new Curve(request, grown, growth, shape)));
    }
    return curves;
  }

  private static List<Probe> probes(List<Curve> curves) {
    return curves.stream()
        .flatMap(curve -> curve.nextSizes().stream().map(nodes -> new Probe(curve, nodes)))
        .toList();
  }
}
