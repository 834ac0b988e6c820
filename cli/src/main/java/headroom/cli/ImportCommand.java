package headroom.cli;

import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.reports.format.Json;
import headroom.traces.importers.ImportOptions;
import headroom.traces.importers.ImportReport;
import headroom.traces.importers.Importer;
import headroom.traces.importers.ResourceSeconds;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code headroom import}. */
@Command(
    name = "import",
    description = "Turn a cluster's history or a public trace into a workload.",
    footer = {
      "  headroom import /var/log/hadoop-yarn --out workload.jsonl",
      "  headroom import apps-*.json --from 2024-03-04 --to 2024-03-05 --out monday.jsonl",
      "  headroom import spark-events.zip --map-queue 'users.*=adhoc' --out workload.jsonl",
      "  headroom import FB-2009.tsv --queue etl,adhoc --users 12 --out workload.jsonl",
      "  headroom import jobs.csv --column duration=Laufzeit --date-order dmy --out workload.jsonl"
    })
final class ImportCommand implements Runnable {
  private @Nullable CommandSpec command;

  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "Files, folders or zip archives. Files may be compressed.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "The workload to write; compressed if it ends in .gz or .zst.")
  private Path out = Path.of("");

  @Option(
      names = "--option",
      paramLabel = "KEY=VALUE",
      description = "An option of a plug-in's reader.")
  private Map<String, String> pluginOptions = new LinkedHashMap<>();

  @Mixin private final PluginOptions plugins = new PluginOptions();
  @Mixin private final Terminal terminal = new Terminal();

  @Spec
  void describe(CommandSpec spec) {
    command = spec;
    ImportFlags.addTo(spec);
  }

  @Override
  public void run() {
    List<Setting> settings = new ArrayList<>(ImportFlags.given(Objects.requireNonNull(command)));
    pluginOptions.forEach(
        (key, value) -> settings.add(new Setting(key, value, Location.of("--option"))));
    ImportReport report =
        new Importer(plugins.plugins(), ImportOptions.of(settings)).run(files, out);
    terminal.result(
        () -> Stream.concat(report.lines().stream(), Stream.of("Workload: " + out)).toList(),
        () -> json(report));
  }

  static Object json(ImportReport report) {
    return Json.object(
        "formats",
        report.formats(),
        "applications",
        report.applications(),
        "tasks",
        report.tasks(),
        "origin_ms",
        report.originMs(),
        "span_ms",
        report.spanMs(),
        "queues",
        report.queues(),
        "largest_memory_mb",
        report.largestMemoryMb(),
        "largest_vcores",
        report.largestVcores(),
        "resources",
        List.copyOf(report.resources()),
        "labels",
        List.copyOf(report.labels()),
        "input",
        report.totals(),
        "read",
        json(report.read()),
        "written_tasks",
        json(report.writtenTasks()),
        "written_masters",
        json(report.writtenMasters()),
        "dropped",
        json(report.dropped()),
        "assumed",
        json(report.assumed()),
        "notes",
        report.notes());
  }

  private static Object json(ResourceSeconds amounts) {
    return Json.object("mb_seconds", amounts.mbSeconds(), "vcore_seconds", amounts.vcoreSeconds());
  }

  private static Object json(Map<String, Long> counts) {
    return counts.entrySet().stream()
        .map(entry -> Json.object("count", entry.getValue(), "what", entry.getKey()))
        .toList();
  }
}
