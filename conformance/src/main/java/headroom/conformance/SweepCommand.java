package headroom.conformance;

import headroom.conformance.cases.Families;
import headroom.conformance.cases.Family;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Checks many seeds in one JVM. */
@Command(name = "sweep", description = "Checks a range of seeds, and keeps the cases that differ.")
final class SweepCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FAMILY", description = "Default: every small family of the release.")
  List<Family> families = List.of();

  @Mixin ReleaseOption hadoop = new ReleaseOption();

  @Option(names = "--from", paramLabel = "SEED", description = "Default: ${DEFAULT-VALUE}.")
  long firstSeed = 1;

  @Option(names = "--to", paramLabel = "SEED", description = "Default: ${DEFAULT-VALUE}.")
  long lastSeed = 30;

  @Option(names = "--dir", paramLabel = "DIR", description = "Default: ${DEFAULT-VALUE}.")
  Path folder = Path.of("target", "sweep");

  @Option(
      names = "--keep",
      description =
          "Keeps Hadoop's tables, and uses those that are kept. Empty DIR if a family has changed.")
  boolean keep;

  @Override
  public Integer call() throws IOException {
    long failures = 0;
    for (Family family :
        families.isEmpty()
            ? Families.smallOn(hadoop.release)
            : families.stream().map(hadoop::casesOf).toList()) {
      long identical = 0;
      for (long seed = firstSeed; seed <= lastSeed; seed++) {
        if (agrees(family, seed)) {
          identical++;
        } else {
          failures++;
        }
      }
      System.out.println(
          family + ": " + identical + " of " + (lastSeed - firstSeed + 1) + " identical");
    }
    return failures == 0 ? 0 : 1;
  }

  private boolean agrees(Family family, long seed) throws IOException {
    Path home = folder.resolve(hadoop.release.version).resolve(family + "-" + seed);
    try {
      Path scenario = family.write(seed, home);
      List<String> differences =
          keep && SideBySide.isKept(scenario)
              ? SideBySide.differencesFromKept(scenario)
              : SideBySide.differences(scenario);
      if (differences.isEmpty()) {
        PathUtils.deleteDirectory(keep ? home.resolve(SideBySide.ACTUAL) : home);
        return true;
      }
      System.out.println(home + ": " + differences.get(0));
    } catch (RuntimeException e) {
      System.out.println(home + ": " + e);
    }
    return false;
  }
}
