package headroom.engine.results;

import headroom.engine.resources.Resources;

/**
 * What a configuration means for a leaf queue on an empty cluster. A limit that the model does not
 * have is {@link QueueState#BLANK}.
 */
public record QueueLimits(
    String queue,
    Resources guarantee,
    Resources maximum,
    long amLimitMb,
    long userAmLimitMb,
    long maxApps,
    long maxAppsPerUser,
    long userLimitMb,
    long headroomMb) {}
