package headroom.cli;

import headroom.engine.input.InputException;
import headroom.planner.compare.AssumedCpu;
import headroom.planner.compare.Comparison;
import headroom.planner.compare.ConfidenceInterval;
import headroom.planner.compare.CostChoice;
import headroom.planner.compare.MastersShare;
import headroom.planner.compare.Upgrade;
import headroom.planner.compare.Variant;
import headroom.planner.compare.Vary;
import headroom.planner.compare.Verdict;
import headroom.planner.run.RunSpec;
import headroom.planner.run.StatisticColumns;
import headroom.planner.run.Target;
import headroom.planner.run.TargetResult;
import headroom.reports.explain.BeyondHistory;
import headroom.reports.explain.Endings;
import headroom.reports.explain.Observations;
import headroom.reports.format.Json;
import headroom.reports.format.Words;
import headroom.reports.stats.GroupDifference;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.RuntimeChange;
import headroom.reports.stats.Summary;
import headroom.reports.stats.SummaryJson;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code headroom compare}. */
@Command(
    name = "compare",
    description =
        "Run scenarios or variants side by side, and say who gains and who loses. An interrupted"
            + " sweep resumes.",
    footer = {
      "  headroom compare scenario.yaml --vary calculator=default,dominant --out calculators",
      "  headroom compare scenario.yaml --vary hadoop=3.3,3.5 --out upgrade",
      "  headroom compare fair.yaml capacity.yaml --out move",
      "  headroom compare scenario.yaml --set growth=1.5 --vary nodes.worker.count=80..120:20 \\",
      "      --vary seed=1..5 --out growth"
    })
final class CompareCommand implements Callable<Integer> {
  private static final int MOST_DIFFERENCES_SHOWN = 6;

  @Parameters(
      paramLabel = "SCENARIO",
      arity = "1..*",
      description = "Scenario files. The first variant is the baseline.")
  private List<Path> scenarios = new ArrayList<>();

  @Mixin private final ResultsFolder out = new ResultsFolder();

  @Option(
      names = "--vary",
      paramLabel = "KEY=V1,V2",
      description = "Run each value, or each of FROM..TO:STEP. Several make a product.")
  private List<String> axes = new ArrayList<>();

  @Option(names = "--tables-only", description = "Leave out the report and the charts.")
  private boolean tablesOnly;

  @Option(names = "--no-containers", description = "Leave out each run's containers.csv.")
  private boolean noContainers;

  @Mixin private final ScenarioOptions options = new ScenarioOptions();
  @Mixin private final TargetOptions targetOptions = new TargetOptions();
  @Mixin private final ShiftOptions shifts = new ShiftOptions();
  @Mixin private final EngineOptions engine = new EngineOptions();
  @Mixin private final Terminal terminal = new Terminal();

  @Override
  public Integer call() {
    List<Target> targets = targetOptions.parse();
    List<RunSpec> specs =
        scenarios.stream()
            .map(scenario -> options.load(scenario).withContainers(!noContainers))
            .toList();
    List<Variant> variants =
        Upgrade.withStandIns(Variant.of(specs, axes.stream().map(Vary::parse).toList()));
    Comparison comparison =
        engine.sweep(
            specs.get(0).plugins(),
            sweep ->
                Comparison.run(variants, targets, shifts.count(), out.path(), !tablesOnly, sweep));
    earlyEnds(comparison).forEach(terminal::noteBesideJson);
    estimatedShapes(comparison).ifPresent(terminal::noteBesideJson);
    comparison.beyondHistory().forEach(terminal::noteBesideJson);
    terminal.result(() -> lines(comparison), () -> json(comparison));
    if (comparison.resumed() > 0) {
      terminal.note(
          "Resumed: %s of %s runs were already in %s."
              .formatted(comparison.resumed(), variants.size(), out.path()));
    }
    terminal.warn(comparison.warnings());
    comparison
        .failed()
        .forEach(variant -> terminal.note("error: " + variant.label() + ": " + variant.reason()));
    if (!comparison.saved()) {
      terminal.note(
          "The earlier comparison in "
              + out.path()
              + " stays. Mend or leave out what failed, or choose another --out; the other runs are kept for the next command.");
    }
    return status(comparison);
  }

  private static int status(Comparison comparison) {
    for (Comparison.Failed variant : comparison.failed()) {
      if (!(variant.failure() instanceof InputException)) {
        throw variant.failure();
      }
    }
    return comparison.failed().isEmpty()
        ? ExitStatus.of(
            comparison.finished().stream()
                .allMatch(variant -> TargetResult.allMet(variant.verdicts())))
        : ExitStatus.BAD_INPUT;
  }

  private static List<String> earlyEnds(Comparison comparison) {
    return comparison.finished().stream()
        .flatMap(
            variant ->
                Endings.earlyEnd(variant.summary())
                    .map(sentence -> variant.label() + ": " + sentence)
                    .stream())
        .toList();
  }

  private static Optional<String> estimatedShapes(Comparison comparison) {
    return comparison.finished().stream()
        .flatMap(variant -> Observations.estimatedShapes(variant.summary()).stream())
        .findFirst();
  }

  private List<String> lines(Comparison comparison) {
    List<String> lines = new ArrayList<>(earlyEnds(comparison));
    lines.addAll(table(comparison).lines());
    comparison
        .costs()
        .ifPresent(
            choice ->
                lines.add(
                    "Unbeaten: no other variant does better on "
                        + choice.measures()
                        + " together."));
    lines.addAll(comparison.beyondHistory());
    List<ConfidenceInterval> intervals = ConfidenceInterval.of(comparison);
    lines.addAll(
        intervals.isEmpty() || !comparison.canTell()
            ? differences(comparison)
            : headlines(intervals));
    lines.addAll(comparison.verdict());
    for (Comparison.Finished variant : comparison.finished()) {
      variant
          .verdicts()
          .forEach(
              verdict ->
                  lines.add(variant.label() + ": " + verdict.sentence() + variant.doubt(verdict)));
    }
    comparison.finished().stream()
        .flatMap(
            variant ->
                Observations.unbookedResources(variant.summary())
                    .map(sentence -> variant.label() + ": " + sentence)
                    .stream())
        .limit(1)
        .forEach(lines::add);
    estimatedShapes(comparison).ifPresent(lines::add);
    if (comparison.saved()) {
      lines.add(tablesOnly ? "Table: " + out.path().resolve(Comparison.TABLE) : out.reportLine());
    }
    return lines;
  }

  private static TextColumns table(Comparison comparison) {
    List<String> header = new ArrayList<>(StatisticColumns.headlineHeader("variant"));
    if (comparison.shifts() > 0) {
      header.add("mean runtime, " + Words.count(comparison.shifts(), "shift"));
    }
    comparison.assumedCpu().ifPresent(cpu -> header.add("at half CPU use"));
    boolean hasDeadlines = comparison.hasDeadlines();
    boolean hasPrices = comparison.hasPrices();
    Optional<CostChoice> costs = comparison.costs();
    if (hasDeadlines) {
      header.add("missed deadlines");
    }
    if (hasPrices) {
      header.add("cost");
    }
    costs.ifPresent(choice -> header.add("unbeaten"));
    TextColumns table = new TextColumns(header);
    for (Comparison.Finished variant : comparison.finished()) {
      List<String> row =
          new ArrayList<>(StatisticColumns.headlineRow(variant.summary(), variant.label()));
      if (comparison.shifts() > 0) {
        // The spread is that of the applications which finish in the baseline too.
        GroupDifference cluster = variant.difference().cluster();
        row.add(
            cluster.mean().spread(RuntimeChange::afterMs).asDurations()
                + (cluster.compared() == variant.summary().cluster().applications()
                    ? ""
                    : ", of " + Words.number((double) cluster.compared())));
      }
      comparison
          .assumedCpu()
          .ifPresent(
              cpu -> row.add(Words.duration(cpu.atHalf(variant.variant()).mean().afterMs())));
      GroupStatistics all = variant.summary().cluster();
      if (hasDeadlines) {
        row.add(GroupFigures.missedDeadlines(all) + " of " + GroupFigures.deadlines(all));
      }
      if (hasPrices) {
        row.add(GroupFigures.cost(all) > 0 ? Words.money(GroupFigures.cost(all)) : "no prices");
      }
      costs
          .flatMap(choice -> choice.isUnbeaten(variant.variant()))
          .ifPresent(unbeaten -> row.add(unbeaten ? "yes" : "no"));
      table.add(row);
    }
    return table;
  }

  private static List<String> differences(Comparison comparison) {

    return comparison.finished().stream()
        .skip(1)
        .limit(MOST_DIFFERENCES_SHOWN)
        .flatMap(variant -> variant.sentences().stream())
        .toList();
  }

  private static List<String> headlines(List<ConfidenceInterval> intervals) {
    return intervals.stream()
        .filter(ConfidenceInterval::isHeadline)
        .map(
            interval ->
                "%s: %s %s, 95%% confidence over %s seeds"
                    .formatted(
                        interval.label(), interval.statistic(), interval.text(), interval.seeds()))
        .toList();
  }

  private static Object json(Comparison comparison) {

    Optional<CostChoice> costs = comparison.costs();
    return Json.object(
        "variants",
        comparison.outcomes().stream().map(outcome -> json(outcome, costs)).toList(),
        "confidence",
        ConfidenceInterval.of(comparison).stream().map(CompareCommand::json).toList(),
        "shifts",
        comparison.shifts(),
        "assumed_cpu",
        comparison.assumedCpu().map(AssumedCpu::toJson).orElse(null),
        "verdict",
        comparison.winner().map(Verdict::toJson).orElse(null));
  }

  private static Object json(Comparison.Outcome outcome, Optional<CostChoice> costs) {
    Map<String, String> keys = outcome.keys();
    if (!(outcome instanceof Comparison.Finished variant)) {
      return Json.object(
          "keys", keys, "ending", "failed", "error", ((Comparison.Failed) outcome).reason());
    }
    Summary summary = variant.summary();
    return Json.object(
        "keys",
        keys,
        "folder",
        variant.folder(),
        "ending",
        SummaryJson.ending(summary),
        "cluster",
        SummaryJson.of(summary.cluster()),
        "targets",
        variant.verdicts().stream().map(verdict -> json(variant, verdict)).toList(),
        "unbeaten",
        costs.flatMap(choice -> choice.isUnbeaten(variant.variant())).orElse(null),
        "beyond_history",
        BeyondHistory.sentences(summary),
        "against_baseline",
        variant.difference().toJson(),
        "masters",
        variant.masters().map(MastersShare::toJson).orElse(null));
  }

  private static Object json(Comparison.Finished variant, TargetResult verdict) {
    var json = verdict.toJson();
    json.put("shifts_against", variant.shiftsAgainst(verdict));
    return json;
  }

  private static Object json(ConfidenceInterval interval) {
    return Json.object(
        "keys", interval.keys(),
        "statistic", interval.statistic(),
        "seeds", interval.seeds(),
        "mean", interval.mean(),
        "ci95_low", interval.low(),
        "ci95_high", interval.high());
  }
}
