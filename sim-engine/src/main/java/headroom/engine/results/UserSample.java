package headroom.engine.results;

import headroom.engine.resources.Resources;

/** One user in one leaf queue. */
public record UserSample(String user, Resources used, Resources pending, UserState state) {}
