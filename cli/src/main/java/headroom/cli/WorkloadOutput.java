package headroom.cli;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The flag of every command that writes a workload. */
final class WorkloadOutput {
  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "The workload to write; compressed if it ends in .gz or .zst.")
  private Path path = Path.of("");

  Path path() {
    return path;
  }

  /** Returns the line that tells the user where the workload is. */
  String line() {
    return "Workload: " + path;
  }
}
