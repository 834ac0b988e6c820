package headroom.planner.run;

import headroom.engine.RunInput;
import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.input.Warnings;
import headroom.engine.spec.TimingShift;
import headroom.models.apps.AppOverrides;
import headroom.reports.stats.RunSources;
import headroom.traces.generate.EstimatedShape;
import headroom.traces.generate.ShiftedApps;
import headroom.traces.scenario.LoadedScenario;
import headroom.traces.workload.OutOfOrderException;
import java.util.SortedMap;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A run whose files have been opened. */
public final class PreparedRun {
  private static final Logger LOG = LoggerFactory.getLogger(PreparedRun.class);

  private final RunInput input;
  private final LoadedScenario loaded;
  private final Workloads.Source workload;

  /** Unless {@code sorted}, reading the workload may throw an {@link OutOfOrderException}. */
  public PreparedRun(RunSpec spec, boolean sorted) {
    Warnings warnings = new Warnings();
    loaded = spec.resolve(warnings);
    // By name alone, since a value may be a secret.
    LOG.debug(
        "starting a run under {}, overriding {}",
        loaded.scenario().scheduler().value(),
        spec.overrides().stream().map(Setting::name).toList());
    workload = spec.workloads().open(loaded, sorted);
    Settings options = loaded.scenario().options();
    input =
        new RunInput(
            loaded.scenario(),
            ShiftedApps.of(
                AppOverrides.applyTo(
                    new GrownLoad(loaded.scenario(), spec.plugins())
                        .of(EstimatedShape.of(options).applyTo(workload.apps())),
                    loaded.scenario(),
                    warnings),
                TimingShift.of(options)),
            spec.plugins(),
            warnings,
            spec.everyHeartbeat());
  }

  public RunInput input() {
    return input;
  }

  /** Returns what the summary says about the input of a run that has ended. */
  public RunSources sources() {
    SortedMap<String, String> digests = new TreeMap<>(loaded.digests());
    digests.putAll(workload.digests().get());
    workload.warnings().list().forEach(input.warnings()::add);
    return new RunSources(digests, workload.origin().get(), input.warnings().list());
  }
}
