package headroom.cli;

import headroom.planner.run.Target;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The flag that sets targets. */
final class TargetOptions {
  @Option(
      names = "--target",
      paramLabel = "TARGET",
      description =
          "[QUEUE:]STATISTIC<=VALUE, over mean_, p50_, p95_, p99_ or max_ of wait, unmet, runtime,"
              + " slowdown or late.")
  private List<String> texts = new ArrayList<>();

  List<Target> parse() {
    return texts.stream().map(Target::parse).toList();
  }
}
