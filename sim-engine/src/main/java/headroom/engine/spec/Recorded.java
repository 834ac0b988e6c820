package headroom.engine.spec;

import headroom.engine.api.Api;

/** When an application started and finished on the real cluster, on the workload's clock. */
@Api
public record Recorded(long startMs, long finishMs) {}
