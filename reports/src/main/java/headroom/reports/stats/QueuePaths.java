package headroom.reports.stats;

import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The queue tree, as far as it shows in the dots of queues' paths. */
public final class QueuePaths {
  private QueuePaths() {}

  /** Returns the path of a queue's parent, or null at the top. */
  public static @Nullable String parent(String path) {
    int dot = path.lastIndexOf('.');
    return dot > 0 ? path.substring(0, dot) : null;
  }

  /** Returns the queues of a run that have no queue below them, by path. */
  public static SortedMap<String, GroupStatistics> leaves(Summary summary) {
    SortedMap<String, GroupStatistics> leaves = new TreeMap<>(summary.queues());
    for (String path : summary.queues().keySet()) {
      String parent = parent(path);
      if (parent != null) {
        leaves.remove(parent);
      }
    }
    return leaves;
  }
}
