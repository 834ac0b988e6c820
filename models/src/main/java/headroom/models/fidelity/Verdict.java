package headroom.models.fidelity;

import java.util.Optional;

/** What the table makes of a property's name. */
sealed interface Verdict {
  /** It is in the table. */
  record Known(Row row) implements Verdict {}

  /** It is right, but for a queue that no parent lists. */
  record NoSuchQueue(String path, Optional<String> nearestPath) implements Verdict {}

  /** Hadoop 3.5.0 has no such property. */
  record Unknown(Optional<String> nearestName) implements Verdict {}
}
