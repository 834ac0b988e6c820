package headroom.engine.results;

import headroom.engine.resources.Resources;

/** One offer and its answer. */
public record OfferResult(
    long timeMs,
    String app,
    String queue,
    String node,
    int allocatorStage,
    Resources offered,
    Resources used,
    String outcome,
    long refuseMs) {}
