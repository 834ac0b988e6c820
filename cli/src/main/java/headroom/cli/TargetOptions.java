package headroom.cli;

import headroom.planner.run.Target;
import headroom.reports.format.Json;
import headroom.reports.stats.Summary;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The flag that sets targets, and the verdicts on them. */
final class TargetOptions {
  @Option(
      names = "--target",
      paramLabel = "TARGET",
      description =
          "[QUEUE:]STATISTIC<=VALUE, over mean_, p50_, p95_, p99_ or max_ of wait, unmet, runtime"
              + " or slowdown.")
  private List<String> texts = new ArrayList<>();

  List<Target> parse() {
    return texts.stream().map(Target::parse).toList();
  }

  static String verdict(Target target, Summary summary) {
    return "Target "
        + target.text()
        + (target.isMet(summary) ? " is met: " : " is NOT met: ")
        + target.format(target.value(summary));
  }

  static List<Object> json(List<Target> targets, Summary summary) {
    return targets.stream()
        .<Object>map(
            target ->
                Json.object(
                    "target",
                    target.text(),
                    "value",
                    target.value(summary),
                    "met",
                    target.isMet(summary)))
        .toList();
  }
}
