package headroom.traces.policy;

import headroom.engine.input.Setting;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An override of a value in a policy's file.
 *
 * @param group the node group that its key names, if any
 * @param path the rest of the key: the value's name, after any of the names on the way to it
 */
public record PolicyOverride(@Nullable String group, List<String> path, Setting setting) {
  /** What the key of each begins with. */
  public static final String PREFIX = "autoscaling.";

  /** Takes the names on the way to a value and its own, and the group that it is about, if one. */
  boolean matches(List<String> fullPath, @Nullable String owner) {
    int matched = 0;
    for (String name : fullPath.subList(0, fullPath.size() - 1)) {
      if (matched < path.size() - 1 && PolicyBlock.isSameKey(name, path.get(matched))) {
        matched++;
      }
    }
    return matched == path.size() - 1
        && PolicyBlock.isSameKey(fullPath.get(fullPath.size() - 1), path.get(matched))
        && (group == null || owner == null || group.equals(owner));
  }
}
