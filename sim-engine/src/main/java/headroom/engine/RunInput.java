package headroom.engine;

import headroom.engine.api.Plugins;
import headroom.engine.input.Warnings;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Workload;

/**
 * All that goes into one run.
 *
 * @param everyHeartbeat whether to process heartbeats and rounds that can change nothing, too
 */
public record RunInput(
    Scenario scenario,
    Workload workload,
    Plugins plugins,
    Warnings warnings,
    boolean everyHeartbeat) {}
