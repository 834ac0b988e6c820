package headroom.engine.spec;

/** When an application started and finished on the real cluster, on the workload's clock. */
public record Recorded(long startMs, long finishMs) {}
