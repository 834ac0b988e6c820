package headroom.conformance.bench;

import headroom.conformance.cases.BenchSize;
import headroom.conformance.cases.Families;
import headroom.conformance.cases.Family;
import headroom.conformance.process.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the benchmark, and the folders in which its cases work. */
final class Workbench {
  private static final long SEED = 1;

  @Mixin final Launcher launcher = new Launcher();

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      description = "Takes the inputs and results. Default: ${DEFAULT-VALUE}.")
  Path home = Path.of("target", "bench");

  @Option(names = "--no-referee", description = "Times Headroom alone.")
  boolean withoutReferee;

  @Option(
      names = "--repeat",
      paramLabel = "N",
      description = "Headroom's time is the median of N runs. Default: ${DEFAULT-VALUE}.")
  int repeats = 3;

  @Option(
      names = "--shrink",
      paramLabel = "N",
      description = "Divides the work by N, to try the benchmark out.")
  int shrink = 1;

  @Option(
      names = "--fb-2009",
      paramLabel = "FILE",
      description = "SWIM's FB-2009_samples_24_times_1hr_0.tsv.")
  @Nullable Path fb2009;

  @Option(
      names = "--fb-2010",
      paramLabel = "FILE",
      description = "SWIM's FB-2010_samples_24_times_1hr_0.tsv.")
  @Nullable Path fb2010;

  Path folder(String name) throws IOException {
    return Files.createDirectories(home.toAbsolutePath().resolve(name));
  }

  /** Writes a case and returns its scenario. */
  Path write(String name, Family family) throws IOException {
    return family.write(SEED, folder(name));
  }

  BenchSize sized(BenchSize size) {
    return size.withContainers(size.containers() / shrink);
  }

  Family large(String scheduler) {
    return Families.bench("bench-large", scheduler, sized(BenchSize.LARGE));
  }

  /** Returns 10,000 applications of 1,000 users in 500 queues, submitted in some waves. */
  Family backlog(int waves) {
    int apps = 10_000 / shrink;
    return Families.backlog(sized(BenchSize.CROWDED), apps, apps / waves);
  }
}
