package headroom.planner.migrate;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.models.release.HadoopRelease;
import headroom.planner.run.RunSpec;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * What to migrate.
 *
 * @param release of Hadoop that the new files are for; null for the scenario's
 * @param runs the most that the search may make; empty for its default
 * @param keepsLimits whether the search must never change maxima and limits on running applications
 */
public record MigrationRequest(
    RunSpec spec, @Nullable Setting release, OptionalInt runs, boolean keepsLimits) {
  public MigrationRequest {
    Setting scheduler = spec.scenario().scheduler();
    if (!scheduler.value().equals("fair")) {
      throw new InputException(
          scheduler.location(),
          "the scheduler is '"
              + scheduler.value()
              + "', and migrate starts from the Fair Scheduler",
          "give a scenario with 'scheduler: fair'; 'headroom advise' tunes one under another scheduler");
    }
    if (release != null) {
      var unused = HadoopRelease.parse(release);
    }
  }

  HadoopRelease targetRelease() {
    return release == null ? HadoopRelease.of(spec.scenario()) : HadoopRelease.parse(release);
  }

  boolean statesRelease() {
    return release != null || spec.scenario().options().find(HadoopRelease.KEY).isPresent();
  }
}
