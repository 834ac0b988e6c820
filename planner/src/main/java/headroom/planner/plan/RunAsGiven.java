package headroom.planner.plan;

import headroom.planner.run.RunSpec;
import headroom.planner.sweep.Sweep;
import headroom.reports.stats.AppOutcome;
import headroom.reports.stats.PairedApps;
import headroom.reports.stats.RunResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The run of the scenario as given, which is made only if some size leaves work undone. */
final class RunAsGiven {
  private final RunSpec spec;
  private final Sweep sweep;
  private @Nullable RunResult result;

  RunAsGiven(RunSpec spec, Sweep sweep) {
    this.spec = spec;
    this.sweep = sweep;
  }

  /** Returns the applications that it finishes and another run does not. */
  List<AppOutcome> lostIn(RunResult other) {
    if (other.apps().stream().allMatch(AppOutcome::isFinished)) {
      return List.of();
    }
    if (result == null) {
      result = sweep.inMemory(List.of(spec)).get(0).result();
    }
    return PairedApps.of(result, other).lost();
  }
}
