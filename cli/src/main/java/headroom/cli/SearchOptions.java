package headroom.cli;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag that bounds a search of settings. */
final class SearchOptions {
  @Option(
      names = "--runs",
      paramLabel = "N",
      description =
          "The most runs that a search of settings may make (default: 400; 200 without targets, 800 in migrate; fewer for a large workload).")
  private @Nullable Integer runs;

  OptionalInt runs() {
    if (runs != null && runs < 1) {
      throw new InputException(Location.of("--runs"), runs + " is out of range", "use 1 or more");
    }
    return runs == null ? OptionalInt.empty() : OptionalInt.of(runs);
  }
}
