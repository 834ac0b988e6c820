package headroom.traces.scenario;

import headroom.engine.spec.Scenario;
import java.nio.file.Path;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * A scenario with its overrides applied.
 *
 * @param workload null if the scenario names none
 * @param digests the SHA-256 of the scenario and of each configuration file, by name
 */
public record LoadedScenario(
    Scenario scenario, @Nullable Path workload, SortedMap<String, String> digests) {}
