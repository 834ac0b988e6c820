package headroom.models.capacity.limits;

import headroom.engine.api.Api;
import headroom.engine.resources.Resources;

/** What a leaf queue's users hold in one partition, reservations included. */
@Api
public interface LeafUse {
  Resources used();

  /** Returns the sum of each user's share of the partition, as Hadoop keeps it. */
  float usedShare();

  /** Returns what the users with an outstanding request hold. */
  Resources usedByActiveUsers();
}
