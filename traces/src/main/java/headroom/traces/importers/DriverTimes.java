package headroom.traces.importers;

/**
 * When Spark's JVMs were ready, by their own log.
 *
 * @param containerNumbers of the executors, in the order of {@code executorsReadyMs}
 */
public record DriverTimes(
    long readyMs, long endMs, long[] containerNumbers, long[] executorsReadyMs) {}
