package headroom.cli;

import headroom.engine.input.Warnings;
import headroom.planner.advise.Advice;
import headroom.planner.advise.AdviceFiles;
import headroom.planner.advise.AdvisedFiles;
import headroom.planner.advise.Adviser;
import headroom.planner.advise.ConfigSnippets;
import headroom.planner.advise.HalfCpuUse;
import headroom.planner.advise.PolicyAdvice;
import headroom.planner.advise.ProposedChange;
import headroom.planner.advise.TriedChange;
import headroom.planner.output.ResultKind;
import headroom.planner.output.Staging;
import headroom.planner.run.RunSpec;
import headroom.planner.run.Target;
import headroom.planner.run.TargetResult;
import headroom.reports.explain.BeyondHistory;
import headroom.reports.format.Json;
import headroom.reports.stats.SummaryJson;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code headroom advise}. */
@Command(
    name = "advise",
    description =
        "Search for the settings that help most, each proved by a run, and write copies of the scheduler's files with them. With autoscaling, also find the policy's cheapest values.",
    footer = {
      "  headroom advise scenario.yaml --out advice",
      "  headroom advise scenario.yaml --target 'root.adhoc:p95_wait<=1m' --out advice"
    })
final class AdviseCommand implements Callable<Integer> {
  @Mixin private final ResultsFolder out = new ResultsFolder();

  @Mixin private final ScenarioArgument scenario = new ScenarioArgument();
  @Mixin private final TargetOptions targetOptions = new TargetOptions();
  @Mixin private final SearchOptions effort = new SearchOptions();
  @Mixin private final EngineOptions engine = new EngineOptions();
  @Mixin private final Terminal terminal = new Terminal();

  @Override
  public Integer call() {
    List<Target> targets = targetOptions.parse();
    RunSpec spec = scenario.load();
    AdvisedFiles.refuseToReplaceInput(spec, out.path());
    try (Staging staging = Staging.of(out.path(), ResultKind.ADVISE, AdviceFiles.NAMES)) {
      Advice advice =
          engine.sweep(
              spec.plugins(), sweep -> Adviser.advise(spec, targets, effort.runs(), sweep));
      Warnings warnings = new Warnings();
      advice.baseline().warnings().forEach(warnings::add);
      AdviceFiles.write(spec, advice, staging.folder(), warnings);
      var files =
          new AdvisedFiles(
              spec,
              advice.bestSettings().map(best -> best.change().values()).orElseGet(TreeMap::new));
      files.write(staging.folder());
      staging.commit();
      terminal.result(() -> lines(advice, targets, files), () -> json(advice, targets, files));
      terminal.warn(warnings.list());
      return ExitStatus.DONE;
    }
  }

  private List<String> lines(Advice advice, List<Target> targets, AdvisedFiles files) {
    List<String> lines = new ArrayList<>(advice.findings());
    lines.addAll(BeyondHistory.standIns(advice.baseline()));
    int number = 0;
    for (TriedChange item : advice.all()) {
      lines.add("");
      lines.add("%s. %s: %s".formatted(++number, advice.title(item), advice.effect(item)));
      advice.sideEffects(item).forEach(sentence -> lines.add("   " + sentence));
      item.verdicts(targets).forEach(verdict -> lines.add("   " + verdict.sentence()));
      ConfigSnippets.of(item.change()).lines().forEach(line -> lines.add("     " + line));
    }
    lines.add("");
    advice
        .bestSettings()
        .ifPresent(
            best ->
                lines.addAll(
                    files.sentences("change " + (advice.all().indexOf(best) + 1), out.path())));
    lines.add(out.reportLine());
    return lines;
  }

  private static Object json(Advice advice, List<Target> targets, AdvisedFiles files) {
    Function<List<TriedChange>, List<Object>> items =
        list -> list.stream().map(item -> json(item, advice, targets)).toList();
    return Json.object(
        "findings",
        advice.findings(),
        "ranked_by",
        advice.metric().name(),
        "only_nodes_help",
        advice.needsNodes(),
        "runs",
        advice.runs(),
        "settings_tried",
        advice.settingsTried(),
        "baseline",
        SummaryJson.of(advice.baseline().cluster()),
        "advice",
        items.apply(advice.first()),
        "policy",
        advice.policy().map(PolicyAdvice::toJson).orElse(null),
        "in_applications",
        items.apply(advice.inApplications()),
        "with_more_nodes",
        items.apply(advice.alsoByNodes()),
        "safeguards",
        items.apply(advice.safeguards()),
        "at_half_cpu_use",
        advice.halfCpuUse().map(HalfCpuUse::toJson).orElse(null),
        "files",
        files.names());
  }

  private static Object json(TriedChange item, Advice advice, List<Target> targets) {
    ProposedChange change = item.change();
    var json = Json.object("set", change.settings());
    if (!change.nodes().isEmpty()) {
      json.put("nodes", change.nodes());
    }
    json.putAll(
        Json.object(
            "relieves", change.reasons(),
            "gain", item.gain(),
            "before", item.before(),
            "after", item.after(),
            "targets", TargetResult.toJson(item.verdicts(targets)),
            "worse", item.losers().toJson(),
            "xml", ConfigSnippets.of(change),
            "cluster", SummaryJson.of(item.summary().cluster())));
    advice.check(item).ifPresent(check -> json.put("unseen_load", check.toJson()));
    return json;
  }
}
