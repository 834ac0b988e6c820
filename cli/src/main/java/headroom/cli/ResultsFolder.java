package headroom.cli;

import headroom.reports.page.Page;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The flag of every command that writes a folder of results. */
final class ResultsFolder {
  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder for the results.")
  private Path path = Path.of("");

  Path path() {
    return path;
  }

  /** Returns the line that tells the user where the report is. */
  String reportLine() {
    return "Report: " + path.resolve(Page.FILE);
  }
}
