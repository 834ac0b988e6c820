package headroom.cli;

import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Warnings;
import headroom.models.release.HadoopRelease;
import headroom.planner.migrate.Migration;
import headroom.planner.migrate.MigrationFiles;
import headroom.planner.migrate.MigrationRequest;
import headroom.planner.migrate.Migrator;
import headroom.planner.output.ResultKind;
import headroom.planner.output.Staging;
import headroom.planner.run.RunSpec;
import headroom.reports.format.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code headroom migrate}. */
@Command(
    name = "migrate",
    description =
        "Turn a Fair Scheduler scenario into Capacity Scheduler files under which no queue is worse off.",
    footer = {
      "  headroom migrate fair/scenario.yaml --out capacity",
      "  headroom migrate fair/scenario.yaml --hadoop 3.4 --runs 1000 --out capacity"
    })
final class MigrateCommand implements Callable<Integer> {
  private static final int MOST_ROWS = 20;
  private static final int MOST_SETTINGS = 2;

  @Mixin private final ResultsFolder out = new ResultsFolder();

  @Option(
      names = "--hadoop",
      paramLabel = "RELEASE",
      description = "The release that the new files are for (default: the scenario's).")
  private @Nullable String release;

  @Option(
      names = "--keep-limits",
      description =
          "Never change a maximum or a limit on running applications, even if a queue stays worse.")
  private boolean keepsLimits;

  @Mixin private final SearchOptions search = new SearchOptions();
  @Mixin private final ScenarioArgument scenario = new ScenarioArgument();
  @Mixin private final EngineOptions engine = new EngineOptions();
  @Mixin private final Terminal terminal = new Terminal();

  @Override
  public Integer call() {
    RunSpec spec = scenario.load();
    Setting target =
        release == null ? null : new Setting(HadoopRelease.KEY, release, Location.of("--hadoop"));
    var request = new MigrationRequest(spec, target, search.runs(), keepsLimits);
    try (Staging staging = Staging.of(out.path(), ResultKind.MIGRATE, MigrationFiles.names(spec))) {
      Migration migration =
          engine.sweep(spec.plugins(), sweep -> Migrator.migrate(request, sweep, staging));
      Warnings warnings = new Warnings();
      migration.warnings().forEach(warnings::add);
      MigrationFiles.write(spec, migration, staging.folder(), warnings);
      staging.commit();
      terminal.result(() -> lines(migration), () -> json(migration));
      terminal.warn(warnings.list());
      return ExitStatus.of(migration.isGood());
    }
  }

  private List<String> lines(Migration migration) {
    List<String> lines = new ArrayList<>(migration.findings());
    var table = new TextColumns(Migration.COLUMNS);
    migration.rows().stream().limit(MOST_ROWS).forEach(table::add);
    addBlock(
        lines,
        migration.queues().size() > MOST_ROWS ? "Runtime in the worst queues:" : "Runtime:",
        table.lines());
    addBlock(
        lines,
        "Changed by the search:",
        migration.tuned().stream().map(Migration.Tuned::inWords).toList());
    addBlock(lines, "Without an equivalent:", migration.differencesInWords(MOST_SETTINGS));
    lines.add("");
    lines.add(
        "Files: capacity-scheduler.xml, yarn-site.xml (the changes) and scenario.yaml in "
            + out.path());
    lines.add(out.reportLine());
    return lines;
  }

  private static void addBlock(List<String> lines, String heading, List<String> block) {
    if (!block.isEmpty()) {
      lines.addAll(List.of("", heading));
      block.forEach(line -> lines.add("  " + line));
    }
  }

  private static Object json(Migration migration) {
    return Json.object(
        "findings", migration.findings(),
        "met", migration.isGood(),
        "queues", MigrationFiles.rows(migration),
        "runs", migration.runs(),
        "changed_by_search",
            migration.tuned().stream()
                .map(
                    tuned ->
                        Json.object(
                            "name",
                            tuned.name(),
                            "translated",
                            tuned.translated(),
                            "value",
                            tuned.value()))
                .toList(),
        "placed_differently", migration.moved().size(),
        "no_equivalent",
            migration.differences().entrySet().stream()
                .map(
                    difference ->
                        Json.object(
                            "kind", difference.getKey().name().toLowerCase(Locale.ROOT),
                            "effect", difference.getKey().sentence,
                            "settings", List.copyOf(difference.getValue())))
                .toList());
  }
}
