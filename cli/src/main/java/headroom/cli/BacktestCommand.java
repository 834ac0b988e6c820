package headroom.cli;

import headroom.engine.input.Warnings;
import headroom.planner.backtest.Backtest;
import headroom.planner.run.OverrideCheck;
import headroom.planner.run.RunSpec;
import headroom.reports.format.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code headroom backtest}. */
@Command(
    name = "backtest",
    description =
        "Put simulated beside recorded waits and runtimes, to see how far to trust a forecast.",
    footer = "  headroom backtest mine/scenario.yaml --out backtest")
final class BacktestCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "SCENARIO",
      description = "A scenario whose workload was imported from a cluster's history.")
  private Path scenario = Path.of("");

  @Mixin private final ResultsFolder out = new ResultsFolder();

  @Mixin private final ScenarioOptions options = new ScenarioOptions();
  @Mixin private final ShiftOptions shifts = new ShiftOptions();
  @Mixin private final Terminal terminal = new Terminal();

  @Override
  public Integer call() {
    RunSpec spec = options.load(scenario);
    OverrideCheck.refuseUnread(spec);
    Warnings warnings = new Warnings();
    Backtest backtest =
        ProgressBars.duringRun(
            spec, progress -> Backtest.run(spec, shifts.count(), out.path(), progress, warnings));
    backtest.beyondHistory().forEach(terminal::noteBesideJson);
    terminal.result(() -> lines(backtest), () -> json(backtest));
    terminal.warn(warnings.list());
    return ExitStatus.DONE;
  }

  private List<String> lines(Backtest backtest) {
    TextColumns table = new TextColumns(Backtest.HEADER);
    backtest.rows().forEach(queue -> table.add(queue.cells()));
    return Stream.of(backtest.findings(), table.lines(), List.of(out.reportLine()))
        .flatMap(List::stream)
        .toList();
  }

  private static Object json(Backtest backtest) {
    var json =
        Json.object(
            "findings",
            backtest.findings(),
            "beyond_history",
            backtest.beyondHistory(),
            "cluster",
            backtest.all().figures(),
            "queues",
            backtest.queues().stream().map(BacktestCommand::json).toList());
    backtest.range().ifPresent(range -> json.put("range", range.toJson()));
    return json;
  }

  private static Object json(Backtest.QueueFit queue) {
    var json = Json.object("queue", queue.queue());
    json.putAll(queue.figures());
    return json;
  }
}
