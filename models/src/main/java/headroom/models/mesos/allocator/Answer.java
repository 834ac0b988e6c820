package headroom.models.mesos.allocator;

/** What became of an offer. */
public record Answer(long timeMs, Client client, Reply reply, long refuseMs) {}
