package headroom.models.capacity;

import headroom.engine.resources.Resources;
import org.jspecify.annotations.Nullable;

/** What a search found. One object serves all searches. */
final class Proposal {
  @Nullable Ask ask;

  /** Whether the container fits now; otherwise the node is to be reserved. */
  boolean fits;

  /** The reservation that the container takes the place of. */
  @Nullable Reservation givenUp;

  /** The limit of the ask's user. */
  Resources userLimit;

  /** Whether an unlabelled request is to borrow room in a labelled partition. */
  boolean borrowing;

  Proposal(Resources none) {
    userLimit = none;
  }
}
