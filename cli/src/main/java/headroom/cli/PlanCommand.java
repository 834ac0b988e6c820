package headroom.cli;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Warnings;
import headroom.planner.advise.AdvisedFiles;
import headroom.planner.output.ResultKind;
import headroom.planner.output.Staging;
import headroom.planner.plan.HalfUseAnswer;
import headroom.planner.plan.Plan;
import headroom.planner.plan.PlanCost;
import headroom.planner.plan.PlanFiles;
import headroom.planner.plan.PlanRequest;
import headroom.planner.plan.SeedRange;
import headroom.planner.plan.SizeCurve;
import headroom.planner.plan.TunedSize;
import headroom.reports.explain.Bottleneck;
import headroom.reports.format.Json;
import headroom.reports.tables.LimitsJson;
import headroom.traces.scenario.NodeShape;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code headroom plan}. */
@Command(
    name = "plan",
    description = "Find the fewest nodes of a group that meet all targets.",
    footer = {
      "  headroom plan scenario.yaml --size worker --target 'p95_wait<=5m' --growth 1,1.5,2 --out plan",
      "  headroom plan scenario.yaml --size worker --target 'p95_slowdown<=2' --tune --out plan",
      "  headroom plan scenario.yaml --size worker --target 'root.etl:mean_slowdown<=1.5' --spare 2 \\",
      "      --shapes small:64GiB:16:0.77,large:256GiB:32:2.02 --out plan"
    })
final class PlanCommand implements Callable<Integer> {
  @Mixin private final ResultsFolder out = new ResultsFolder();

  @Option(
      names = "--size",
      required = true,
      paramLabel = "GROUP",
      description = "The group of nodes whose number is sought.")
  private String group = "";

  @Option(
      names = "--growth",
      split = ",",
      paramLabel = "FACTOR",
      description = "Plan for each of these multiples of the load.")
  private List<Double> growths = new ArrayList<>();

  @Option(
      names = "--spare",
      paramLabel = "N",
      description = "Meet the targets with N of the nodes failed.")
  private int spare;

  @Option(
      names = "--shapes",
      paramLabel = "TYPES",
      description =
          "Find the cheapest node type: NAME:MEMORY:VCORES:PRICE[:CORES],... or a YAML file.")
  private List<String> shapes = new ArrayList<>();

  @Option(
      names = "--max-nodes",
      paramLabel = "N",
      description = "The largest size to try (default: 100000).")
  private int mostNodes = PlanRequest.DEFAULT_MOST_NODES;

  @Option(
      names = "--seeds",
      paramLabel = "N",
      description =
          "Where growth or spot nodes bring chance, try N seeds (default: "
              + SeedRange.DEFAULT_SEEDS
              + ").")
  private @Nullable Integer seeds;

  @Option(
      names = "--tune",
      description = "Also find the fewest nodes if the scheduler's settings may change.")
  private boolean tune;

  @Mixin private final SearchOptions effort = new SearchOptions();
  @Mixin private final ScenarioArgument scenario = new ScenarioArgument();
  @Mixin private final TargetOptions targetOptions = new TargetOptions();
  @Mixin private final EngineOptions engine = new EngineOptions();
  @Mixin private final Terminal terminal = new Terminal();

  @Override
  public Integer call() {
    List<NodeShape> types =
        shapes.stream().flatMap(text -> ShapeList.parse(text).stream()).toList();
    var request =
        new PlanRequest(
            scenario.load(),
            group,
            targetOptions.parse(),
            growths,
            spare,
            types,
            mostNodes,
            seeds == null ? OptionalInt.empty() : OptionalInt.of(seeds));
    OptionalInt runs = effort.runs();
    if (tune) {
      AdvisedFiles.refuseToReplaceInput(request.spec(), out.path());
    } else if (runs.isPresent()) {
      throw new InputException(
          Location.of("--runs"),
          "it bounds the search of settings, which only --tune makes",
          "add --tune, or leave it out");
    }
    try (Staging staging = Staging.of(out.path(), ResultKind.PLAN, PlanFiles.NAMES)) {
      Plan plan =
          engine.sweep(
              request.spec().plugins(),
              sweep -> {
                Plan plain = Plan.search(request, sweep);
                return tune ? plain.withTuning(runs, sweep) : plain;
              });
      Warnings warnings = plan.warnings();
      PlanFiles.write(plan, staging.folder(), warnings);
      var files =
          new AdvisedFiles(
              request.spec(), plan.firstTuned().map(TunedSize::values).orElseGet(TreeMap::new));
      files.write(staging.folder());
      staging.commit();
      plan.beyondHistory().forEach(terminal::noteBesideJson);
      terminal.result(
          () ->
              Stream.of(
                      plan.findings(),
                      files.sentences(
                          plan.tuned().size() > 1 ? "the first of those changes" : "that change",
                          out.path()),
                      List.of(out.reportLine()))
                  .flatMap(List::stream)
                  .toList(),
          () ->
              Json.object(
                  "group",
                  group,
                  "spare",
                  spare,
                  "findings",
                  plan.findings(),
                  "beyond_history",
                  plan.beyondHistory(),
                  "answers",
                  json(plan, plan.answers()),
                  "at_half_cpu",
                  json(
                      plan,
                      plan.answers().stream()
                          .flatMap(curve -> plan.halfUseAnswer(curve).stream())
                          .map(HalfUseAnswer::half)
                          .toList()),
                  "tuned",
                  plan.tuned().stream().map(TunedSize::toJson).toList(),
                  "shapes",
                  json(plan, types.isEmpty() ? List.of() : plan.curves())));
      terminal.warn(warnings.list());
      return ExitStatus.of(plan.isMet());
    }
  }

  private static List<Object> json(Plan plan, List<SizeCurve> curves) {
    List<Object> answers = new ArrayList<>();
    for (SizeCurve curve : curves) {
      var answer = Json.object("growth", curve.growth(), "nodes", orNull(curve.answer()));
      plan.range(curve)
          .ifPresent(
              range ->
                  answer.putAll(
                      Json.object(
                          "nodes_low", orNull(range.low()), "nodes_high", orNull(range.high()))));
      SizeCurve halved = plan.atHalfUse().get(curve);
      if (halved != null) {
        answer.put("nodes_at_half_cpu", orNull(halved.answer()));
      }
      plan.seeds(curve).ifPresent(range -> answer.put("seeds", range.toJson()));
      plan.cost(curve).map(PlanCost::toJson).ifPresent(answer::putAll);
      curve
          .shape()
          .ifPresent(
              shape ->
                  answer.putAll(
                      Json.object("shape", shape.name(), "price_per_hour", curve.pricePerHour())));
      if (curve.answer().isEmpty()) {
        Bottleneck bottleneck = curve.obstacle().bottleneck();
        answer.put("ended_by_max_nodes", !curve.isHopeless());
        answer.put("in_the_way", bottleneck == null ? null : LimitsJson.of(bottleneck.evidence()));
      } else {
        answer.put("larger_sizes_that_miss", curve.largerMisses());
      }
      answers.add(answer);
    }
    return answers;
  }

  private static @Nullable Integer orNull(OptionalInt nodes) {
    return nodes.isPresent() ? nodes.getAsInt() : null;
  }
}
