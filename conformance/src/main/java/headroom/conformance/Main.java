package headroom.conformance;

import headroom.conformance.bench.BenchCommand;
import headroom.conformance.cases.Families;
import headroom.conformance.cases.Family;
import headroom.conformance.live.LiveCommand;
import headroom.conformance.referee.RealRelease;
import headroom.conformance.referee.Referee;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The command line. Exit status: 0 identical or done; 1 a difference or a failure; 2 bad usage. */
@Command(
    name = "conformance/run",
    description = "Runs Headroom beside the real Hadoop schedulers.",
    subcommands = {
      SweepCommand.class,
      AdviceCommand.class,
      MigrationCommand.class,
      BenchCommand.class,
      LiveCommand.class
    })
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Main())
            .registerConverter(Family.class, Main::family)
            .registerConverter(RealRelease.class, RealRelease::named)
            .execute(args)); // Hadoop leaves threads behind.
  }

  static Family family(String name) {
    return Families.all().stream()
        .filter(family -> family.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new CommandLine.TypeConversionException(
                    "'" + name + "' is none of " + Families.all()));
  }

  @Command(description = "Lists the families of scenarios.")
  void families(@Mixin ReleaseOption hadoop) {
    Families.all().stream()
        .filter(family -> family.existsOn(hadoop.release))
        .forEach(System.out::println);
  }

  @Command(description = "Writes one seeded case into a folder.")
  void generate(
      @Parameters(paramLabel = "FAMILY") Family family,
      @Parameters(paramLabel = "SEED") long seed,
      @Parameters(paramLabel = "DIR") Path folder,
      @Mixin ReleaseOption hadoop)
      throws IOException {
    System.out.println(hadoop.casesOf(family).write(seed, folder));
  }

  @Command(
      description =
          "Runs a scenario on the real release that it names, and writes its four tables.")
  void referee(
      @Parameters(paramLabel = "SCENARIO") Path scenario,
      @Option(names = "--out", required = true, paramLabel = "DIR") Path out,
      @Option(names = "--skip-idle", description = "Leaves out heartbeats that can change nothing.")
          boolean skipIdle)
      throws IOException {
    Referee.Run run =
        Referee.run(
            scenario, out, skipIdle ? Referee.Heartbeats.SKIP_IDLE : Referee.Heartbeats.ALL);
    System.out.printf(
        Locale.ROOT,
        "%d containers in %.1f simulated seconds; the loop took %.2f s%n",
        run.containers(),
        run.endMs() / 1e3,
        run.loopNanos() / 1e9);
  }

  @Command(description = "Compares two folders of tables, in the columns that the first has.")
  int compare(
      @Parameters(paramLabel = "EXPECTED") Path expected,
      @Parameters(paramLabel = "ACTUAL") Path actual)
      throws IOException {
    return report(TableComparison.differences(expected, actual, TableComparison.TABLES));
  }

  @Command(
      description = "Runs a scenario on both, into expected/ and actual/ beside it, and compares.")
  int check(@Parameters(paramLabel = "SCENARIO") Path scenario) throws IOException {
    return report(SideBySide.differences(scenario));
  }

  private static int report(List<String> differences) {
    System.out.println(differences.isEmpty() ? "identical" : String.join("\n", differences));
    return differences.isEmpty() ? 0 : 1;
  }
}
