package headroom.models.fair;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The stages with an unmet request, in the order of the hash table in which Hadoop keeps them. */
final class StageOrder {
  private final Map<Integer, Integer> stagesByHash = new ConcurrentHashMap<>();

  void set(int stage, boolean unmet) {
    if (unmet) {
      stagesByHash.put(hash(stage), stage);
    } else {
      stagesByHash.remove(hash(stage));
    }
  }

  Collection<Integer> stages() {
    return stagesByHash.values();
  }

  /** Mirrors {@code SchedulerRequestKey.hashCode}; a stage's request priority is its number + 1. */
  private static int hash(int stage) {
    return (int) (31L * 31 * (517_861L * 9511 + stage + 1));
  }
}
