package headroom.engine.waits;

import headroom.engine.api.Api;
import java.util.Locale;

/** Why a request is not met. The first that holds is charged. */
@Api
public enum Cause {
  PARALLEL_APPS,
  AM_LIMIT,
  USER_AM_LIMIT,
  /** No present node could ever hold it. */
  NO_NODE,
  /** The free resources, added up, are too few. */
  CLUSTER_FULL,
  /** They are enough in sum, but on no one node. */
  FRAGMENTATION,
  QUEUE_MAX,
  USER_LIMIT,
  QUOTA_SET_ASIDE,
  OFFER_FILTER,
  /** It would fit, but another application has reserved the node or is served first. */
  BEHIND,
  /** It waits only for a heartbeat or an offer round. */
  PACE,
  /** Room is lacking, and nodes that could hold it have been ordered. */
  NODES_STARTING,
  /** Room is lacking, and a policy would add nodes but for a cooldown, a drain or its next turn. */
  COOLDOWN;

  private final String label = name().toLowerCase(Locale.ROOT);

  /** Returns the word that stands in the tables. */
  public String label() {
    return label;
  }

  /** Returns whether the request fits a node and no limit holds it back. */
  public boolean isWaitForTurn() {
    return this == BEHIND || this == PACE;
  }

  /** Returns whether no node has room for the request. */
  public boolean isLackOfRoom() {
    return this == NO_NODE
        || this == CLUSTER_FULL
        || this == FRAGMENTATION
        || this == NODES_STARTING
        || this == COOLDOWN;
  }
}
