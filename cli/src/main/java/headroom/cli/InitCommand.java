package headroom.cli;

import headroom.engine.api.Plugins;
import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.Units;
import headroom.engine.input.Warning;
import headroom.engine.input.Warnings;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Size;
import headroom.models.fidelity.Fidelity;
import headroom.models.fidelity.ReleaseEvidence;
import headroom.models.release.HadoopRelease;
import headroom.planner.run.ConfiguredLimits;
import headroom.planner.run.RunSpec;
import headroom.reports.format.Json;
import headroom.reports.format.Words;
import headroom.traces.importers.ImportReport;
import headroom.traces.init.InitRequest;
import headroom.traces.init.InitResult;
import headroom.traces.init.Initializer;
import headroom.traces.io.Amounts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code headroom init}. */
@Command(
    name = "init",
    description =
        "Make a scenario from a real cluster's configuration, nodes and history. Only scheduling"
            + " properties are copied, and nothing is contacted.",
    footer = {
      "  curl -L -H 'Accept: application/json' http://RM:8088/ws/v1/cluster/nodes > nodes.json",
      "  headroom init --conf /etc/hadoop/conf --nodes nodes.json --history rm.log --out mine",
      "  headroom init --conf conf --conf scheduler-conf.json --nodes nodes.json \\",
      "      --history apps-*.json --map-queue 'users.*=adhoc' --out mine"
    })
final class InitCommand implements Runnable {
  private static final int MOST_GROUPS_SHOWN = 10;

  @Option(
      names = "--conf",
      required = true,
      paramLabel = "DIR",
      description =
          "The ResourceManager's configuration folder, or one file (XML, Ambari, EMR,"
              + " /scheduler-conf). May be repeated; later ones win.")
  private List<Path> conf = new ArrayList<>();

  @Option(
      names = "--nodes",
      required = true,
      paramLabel = "FILE",
      description = "The saved answer of /ws/v1/cluster/nodes, as JSON or XML.")
  private Path nodes = Path.of("");

  @Option(
      names = "--history",
      arity = "1..*",
      paramLabel = "FILE",
      description = "Anything that 'headroom import' reads; its flags apply here too.")
  private List<Path> history = new ArrayList<>();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder for the scenario.")
  private Path out = Path.of("");

  @Option(names = "--force", description = "Replace files in that folder that have other content.")
  private boolean force;

  @Mixin private final ImportFlags importFlags = new ImportFlags();
  @Mixin private final PluginOptions plugins = new PluginOptions();
  @Mixin private final Terminal terminal = new Terminal();

  @Override
  public void run() {
    Warnings warnings = new Warnings();
    Plugins loaded = plugins.plugins();
    InitResult result =
        Initializer.run(
            new InitRequest(
                conf,
                nodes,
                history,
                importFlags.given(),
                out,
                force,
                new ReleaseEvidence(warnings)::find),
            loaded,
            warnings);
    // Misspelt properties and another scheduler's stay behind, so no later run can warn of them.
    Fidelity.screen(result.cluster(), warnings);
    List<Warning> ofInputs = warnings.list();
    terminal.warn(ofInputs);
    checked(RunSpec.load(result.scenario()).withPlugins(loaded)).forEach(warnings::add);
    terminal.warn(warnings.list().stream().skip(ofInputs.size()).toList());
    terminal.result(() -> lines(result), () -> json(result));
  }

  /** Lets the scheduler read the configuration now, so that its objections come at once. */
  private List<Warning> checked(RunSpec spec) {
    try {
      return ConfiguredLimits.of(spec, 1).warnings();
    } catch (InputException refusal) {
      terminal.note(
          "The files were written to " + out + ", but the scheduler refuses them as they are:");
      throw refusal;
    }
  }

  private static List<String> lines(InitResult result) {
    List<String> lines = new ArrayList<>();
    ImportReport imported = result.history();
    if (imported != null) {
      lines.addAll(imported.lines());
    }
    lines.add(
        "Scheduler: %s, on %s in %s."
            .formatted(
                result.scheduler(),
                Words.count(nodeCount(result), "node"),
                Words.count(result.nodes().size(), "group")));
    lines.add(
        release(result)
            .map(found -> "Hadoop: " + found.value() + ", from " + found.location() + ".")
            .orElse(
                "Hadoop: the files show no release, so it runs as 3.5. Set 'hadoop' in the scenario."));
    TextColumns table = new TextColumns(List.of("  group", "nodes", "memory", "vcores", "label"));
    result.nodes().stream()
        .limit(MOST_GROUPS_SHOWN)
        .forEach(
            group ->
                table.add(
                    List.of(
                        "  " + group.name(),
                        Units.formatNumber(group.count()),
                        Units.formatMb(group.size().memoryMb()),
                        Amounts.formatThousandths(group.size().milliVcores()),
                        group.label())));
    lines.addAll(table.lines());
    lines.add("Wrote " + String.join(", ", result.files()) + ".");
    lines.add(
        "Next: headroom "
            + (imported == null
                ? "limits " + Terminal.shellWord(result.scenario())
                : "run " + Terminal.shellWord(result.scenario()) + " --out out"));
    return lines;
  }

  private static Optional<Setting> release(InitResult result) {
    return result.cluster().options().find(HadoopRelease.KEY);
  }

  private static long nodeCount(InitResult result) {
    return result.nodes().stream().mapToLong(NodeGroup::count).sum();
  }

  private static Object json(InitResult result) {
    ImportReport imported = result.history();
    return Json.object(
        "scenario",
        result.scenario().toString(),
        "scheduler",
        result.scheduler(),
        "hadoop",
        release(result).map(Setting::value).orElse(null),
        "nodes",
        nodeCount(result),
        "groups",
        result.nodes().stream().map(InitCommand::json).toList(),
        "files",
        result.files(),
        "history",
        imported == null ? null : ImportCommand.json(imported));
  }

  private static Object json(NodeGroup group) {
    return Json.object(
        "name", group.name(),
        "count", group.count(),
        "memory_mb", group.size().memoryMb(),
        "vcores", (double) group.size().milliVcores() / Size.MILLI,
        "label", group.label());
  }
}
