package headroom.models.apps;

/**
 * How much more an application could get, as the scheduler tells its master in a heartbeat. Either
 * amount can be negative.
 *
 * @param countsVcores whether the scheduler has told the master that vcores limit it too
 */
public record AppHeadroom(long memoryMb, long vcores, boolean countsVcores) {}
