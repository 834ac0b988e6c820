package headroom.conformance;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import headroom.conformance.cases.Family;
import headroom.conformance.process.Launcher;
import headroom.conformance.process.Markdown;
import headroom.conformance.referee.Fs2cs;
import headroom.planner.migrate.Migration;
import headroom.planner.migrate.MigrationFiles;
import headroom.planner.migrate.MigrationRequest;
import headroom.planner.migrate.Migrator;
import headroom.planner.migrate.QueueChange;
import headroom.planner.output.ResultKind;
import headroom.planner.output.Staging;
import headroom.planner.run.Progress;
import headroom.planner.run.RunSpec;
import headroom.planner.sweep.LocalEngine;
import headroom.planner.sweep.Sweep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Migrates scenarios with Headroom and with Hadoop's converter, and has Hadoop judge both. */
@Command(
    name = "migrate",
    description = "Compares 'headroom migrate' with Hadoop's fs2cs on the real schedulers.")
final class MigrationCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FAMILY", description = "Default: fair-basic and fair-drf.")
  List<Family> families = List.of();

  @Option(names = "--from", paramLabel = "SEED", description = "Default: ${DEFAULT-VALUE}.")
  long firstSeed = 1;

  @Option(names = "--to", paramLabel = "SEED", description = "Default: ${DEFAULT-VALUE}.")
  long lastSeed = 10;

  @Option(names = "--dir", paramLabel = "DIR", description = "Default: ${DEFAULT-VALUE}.")
  Path folder = Path.of("target", "migrate");

  @Override
  public Integer call() throws IOException, InterruptedException {
    Markdown.printHeader(
        "Case",
        "`fs2cs`",
        "`migrate`",
        "Its translation alone",
        "Settings tuned",
        "On unseen load",
        "Good enough");
    boolean allGood = true;
    for (Family family :
        families.isEmpty()
            ? List.of(Main.family("fair-basic"), Main.family("fair-drf"))
            : families) {
      for (long seed = firstSeed; seed <= lastSeed; seed++) {
        Path home = folder.resolve(family + "-" + seed).toAbsolutePath();
        if (Files.exists(home)) {
          PathUtils.deleteDirectory(home);
        }
        allGood &= compare("`" + family + "` " + seed, family.write(seed, home));
      }
    }
    return allGood ? 0 : 1;
  }

  private static boolean compare(String name, Path scenario)
      throws IOException, InterruptedException {
    RefereedRuntimes fair = RefereedRuntimes.of(scenario);
    double converted = fair.worstRiseIn(RefereedRuntimes.of(convert(scenario)));
    Path out = scenario.resolveSibling("migrated");
    Migration migration =
        migrate(
            new MigrationRequest(RunSpec.load(scenario), null, OptionalInt.empty(), false), out);
    double migrated = fair.worstRiseIn(RefereedRuntimes.of(out.resolve("scenario.yaml")));
    boolean good =
        migrated <= QueueChange.TOLERATED_RISE
            || (Double.isFinite(migrated) && migrated <= converted / 2);
    Markdown.print(
        name,
        percent(converted),
        percent(migrated),
        percent(QueueChange.worst(migration.translated()).rise()),
        String.valueOf(migration.tuned().size()),
        migration.unseen().isEmpty() ? "" : percent(QueueChange.worst(migration.unseen()).rise()),
        good ? "yes" : "no");
    return good;
  }

  /** Writes the scenario that {@code headroom migrate} does. */
  static Migration migrate(MigrationRequest request, Path out) {
    try (Staging staging =
        Staging.of(out, ResultKind.MIGRATE, MigrationFiles.names(request.spec()))) {
      Migration migration =
          Migrator.migrate(request, new Sweep(new LocalEngine(), Progress.NONE), staging);
      staging.commit();
      return migration;
    }
  }

  /** Returns a scenario with the files that fs2cs makes of a generated one, under its defaults. */
  private static Path convert(Path scenario) throws IOException, InterruptedException {
    Path out = Files.createDirectory(scenario.resolveSibling("fs2cs"));
    new Launcher()
        .java(
            out,
            List.of("-XX:TieredStopAtLevel=1"),
            Fs2cs.class,
            "--yarnsiteconfig",
            scenario.resolveSibling("yarn-site.xml").toString(),
            "--fsconfig",
            scenario.resolveSibling("fair-scheduler.xml").toString(),
            "--output-directory",
            out.toString());
    var yaml = new YAMLMapper();
    var keys = (ObjectNode) yaml.readTree(scenario.toFile());
    keys.put("scheduler", "capacity").put("workload", "../" + keys.required("workload").asText());
    keys.putArray("config")
        .add("../yarn-site.xml")
        .add("yarn-site.xml")
        .add("capacity-scheduler.xml");
    return Files.writeString(out.resolve("scenario.yaml"), yaml.writeValueAsString(keys));
  }

  private static String percent(double rise) {
    return Double.isFinite(rise) ? String.format(Locale.ROOT, "%+.1f%%", 100 * rise) : "loses work";
  }
}
