package headroom.planner.run;

import headroom.engine.input.Setting;
import headroom.engine.input.Warnings;
import headroom.traces.scenario.LoadedScenario;
import java.util.List;

/** A scenario before its overrides: a file that has been read, or a copy sent from elsewhere. */
@FunctionalInterface
public interface ScenarioSource {
  LoadedScenario resolve(List<Setting> overrides, Warnings warnings);
}
