package headroom.cli;

import headroom.engine.input.Units;
import headroom.planner.run.RunSpec;
import headroom.planner.run.SavedRun;
import headroom.planner.run.StatisticColumns;
import headroom.planner.run.Target;
import headroom.planner.run.TargetResult;
import headroom.reports.explain.BeyondHistory;
import headroom.reports.explain.Bottleneck;
import headroom.reports.explain.ContentionLoss;
import headroom.reports.explain.Costs;
import headroom.reports.explain.Endings;
import headroom.reports.explain.Observations;
import headroom.reports.format.Words;
import headroom.reports.stats.GroupFigures;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.RunResult;
import headroom.reports.stats.Summary;
import headroom.reports.stats.SummaryJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code headroom run}. */
@Command(
    name = "run",
    description = "Simulate a scenario, and write tables, charts and a report.",
    footer = {
      "  headroom run examples/quickstart/scenario.yaml --out out",
      "  headroom run scenario.yaml --set nodes.worker.count=80 --target 'p95_wait<=5m' --out out"
    })
final class RunCommand implements Callable<Integer> {
  @Mixin private final ResultsFolder out = new ResultsFolder();

  @Option(names = "--tables-only", description = "Leave out the report and the charts.")
  private boolean tablesOnly;

  @Option(names = "--no-containers", description = "Leave out containers.csv.")
  private boolean noContainers;

  @Option(
      names = "--every-heartbeat",
      description =
          "Also process heartbeats that can change nothing. Slower, with the same results.")
  private boolean everyHeartbeat;

  @Mixin private final ScenarioArgument scenario = new ScenarioArgument();
  @Mixin private final TargetOptions targetOptions = new TargetOptions();
  @Mixin private final Terminal terminal = new Terminal();

  @Override
  public Integer call() {
    List<Target> targets = targetOptions.parse();
    RunSpec spec = scenario.load().withContainers(!noContainers).withEveryHeartbeat(everyHeartbeat);
    SavedRun run =
        ProgressBars.duringRun(
            spec, progress -> SavedRun.write(spec, targets, out.path(), !tablesOnly, progress));
    Summary summary = run.summary();
    Endings.earlyEnd(summary).ifPresent(terminal::noteBesideJson);
    BeyondHistory.sentences(summary).forEach(terminal::noteBesideJson);
    ContentionLoss.assumption(summary).ifPresent(terminal::noteBesideJson);
    Observations.unbookedResources(summary).ifPresent(terminal::noteBesideJson);
    Observations.estimatedShapes(summary).ifPresent(terminal::noteBesideJson);

    terminal.result(
        () -> lines(run),
        () -> {
          var json = SummaryJson.of(summary);
          json.put("targets", TargetResult.toJson(run.verdicts()));
          json.put("beyond_history", BeyondHistory.sentences(summary));
          return json;
        });
    terminal.warn(run.warnings());
    return ExitStatus.of(TargetResult.allMet(run.verdicts()));
  }

  private List<String> lines(SavedRun run) {
    Summary summary = run.summary();
    GroupStatistics cluster = summary.cluster();
    List<String> lines = new ArrayList<>();
    Endings.earlyEnd(summary).ifPresent(lines::add);
    lines.add(
        "Simulated %s: %s of %s finished, %s, %s of the memory in use on average."
            .formatted(
                Units.formatMs(summary.endMs()),
                Units.formatNumber(cluster.value("finished")),
                Words.count(cluster.applications(), "application"),
                Words.count(Math.round(cluster.value("containers")), "container"),
                Words.percent(cluster.value("memory_utilization"))));
    Endings.refusals(cluster).ifPresent(lines::add);
    lines.addAll(lateness(cluster).lines());
    Endings.deadlines(summary.cluster()).ifPresent(lines::add);
    lines.addAll(BeyondHistory.sentences(summary));
    largestCause(run.result()).ifPresent(lines::add);
    ContentionLoss.inBrief(summary).ifPresent(lines::add);
    Costs.inBrief(summary).ifPresent(lines::add);
    Observations.oversubscribedCpu(summary).ifPresent(lines::add);
    Observations.unbookedResources(summary).ifPresent(lines::add);
    Observations.estimatedShapes(summary).ifPresent(lines::add);
    run.verdicts().forEach(verdict -> lines.add(verdict.sentence()));
    lines.add(tablesOnly ? "Tables: " + out.path() : out.reportLine());
    return lines;
  }

  private Optional<String> largestCause(RunResult run) {
    long unmetMs = Math.max(1, run.summary().cluster().unmetMs());
    return Bottleneck.largestCause(Bottleneck.rank(run.limits(), run.summary()))
        .map(
            cause ->
                "Largest cause of waiting: %s (%s). 'headroom explain %s' says why."
                    .formatted(
                        cause.getKey().label(),
                        Words.percent((double) cause.getValue() / (double) unmetMs),
                        Terminal.shellWord(out.path())));
  }

  private static TextColumns lateness(GroupStatistics cluster) {
    TextColumns table = new TextColumns(List.of("", "mean", "p50", "p95", "max"));
    for (String measure : List.of("wait", "runtime", "slowdown", "late")) {
      if (measure.equals("late") && GroupFigures.deadlines(cluster) == 0) {
        continue;
      }
      List<String> row = new ArrayList<>(List.of("  " + measure));
      for (String aggregate : List.of("mean_", "p50_", "p95_", "max_")) {
        String statistic = aggregate + measure;
        row.add(StatisticColumns.format(statistic, cluster.value(statistic)));
      }
      table.add(row);
    }
    return table;
  }
}
