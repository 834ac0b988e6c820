package headroom.engine.results;

/**
 * What a model says of a user in a leaf queue. A figure that it does not have is {@link
 * QueueState#BLANK}.
 *
 * @param weight relative to the queue's other users
 */
public record UserState(long limitMb, long headroomMb, double weight) {}
