package headroom.models.fair;

import headroom.models.yarn.RequestKeys;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The stages with an unmet request, in the order of the hash table in which Hadoop keeps them. */
final class StageOrder {
  private final Map<Integer, Integer> stagesByHash = new ConcurrentHashMap<>();

  void set(int stage, boolean unmet) {
    if (unmet) {
      stagesByHash.put(RequestKeys.hash(stage), stage);
    } else {
      stagesByHash.remove(RequestKeys.hash(stage));
    }
  }

  Collection<Integer> stages() {
    return stagesByHash.values();
  }
}
