package headroom.planner.search;

import headroom.models.apps.AppOverrides;
import headroom.traces.generate.ResizedTasks;
import java.util.Comparator;
import java.util.Map;

/** Who has to act for a key to change. */
public enum ChangeScope {
  /** The operator, in the scheduler's files. */
  SCHEDULER,
  /** The owners of applications, in their own properties and requests. */
  APPLICATIONS,
  /** Whoever provides machines, or pays for those that a policy orders. */
  NODES;

  public static ChangeScope of(String key) {
    if (key.startsWith("nodes.") || key.startsWith("autoscaling.")) {
      return NODES;
    }
    return key.equals(ResizedTasks.OPTION) || AppOverrides.property(key).isPresent()
        ? APPLICATIONS
        : SCHEDULER;
  }

  /** Returns the last, in the order above, that any key of a change has. */
  public static ChangeScope of(Map<String, String> change) {
    return change.keySet().stream()
        .map(ChangeScope::of)
        .max(Comparator.naturalOrder())
        .orElse(SCHEDULER);
  }
}
