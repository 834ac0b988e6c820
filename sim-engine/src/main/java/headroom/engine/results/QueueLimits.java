package headroom.engine.results;

import headroom.engine.resources.Resources;
import java.util.Map;

/**
 * What a configuration means for a leaf queue on an empty cluster. A limit that the model does not
 * have is {@link QueueState#BLANK}.
 *
 * @param byLabel the same in each labelled partition that it may use; the rest is of the default
 *     one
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
    long headroomMb,
    Map<String, QueueLimits> byLabel) {
  /** Makes those of a queue that has no room in any labelled partition. */
  public QueueLimits(
      String queue,
      Resources guarantee,
      Resources maximum,
      long amLimitMb,
      long userAmLimitMb,
      long maxApps,
      long maxAppsPerUser,
      long userLimitMb,
      long headroomMb) {
    this(
        queue,
        guarantee,
        maximum,
        amLimitMb,
        userAmLimitMb,
        maxApps,
        maxAppsPerUser,
        userLimitMb,
        headroomMb,
        Map.of());
  }
}
