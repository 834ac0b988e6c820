package headroom.models.fair.config;

import org.apache.commons.lang3.StringUtils;

/** The spelling of queue names. */
public final class QueuePaths {
  public static final String ROOT = "root";

  private QueuePaths() {}

  /** Returns the full path of a name that may leave out {@code root}. */
  public static String rooted(String name) {
    return name.equals(ROOT) || name.startsWith(ROOT + ".") ? name : ROOT + "." + name;
  }

  /** Returns the path of the parent of any queue but the root. */
  public static String parent(String path) {
    return path.substring(0, path.lastIndexOf('.'));
  }

  /** Returns whether no part of a path is empty or has blanks at an end. */
  public static boolean isValid(String path) {
    for (String part : path.split("\\.", -1)) {
      if (part.isEmpty() || !part.equals(trim(part))) {
        return false;
      }
    }
    return true;
  }

  /** Returns the queue name that stands for a user or a group. */
  static String nameFor(String userOrGroup) {
    return trim(userOrGroup).replace(".", "_dot_");
  }

  /** Also removes the no-break spaces that {@link String#strip} leaves. */
  static String trim(String name) {
    return StringUtils.strip(name.strip(), " \u0085\u00A0\u2007\u202F");
  }
}
