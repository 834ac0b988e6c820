package headroom.models.mesos.config;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.SettingTree;
import org.jspecify.annotations.Nullable;

/** Converts between queue names ({@code root.adhoc.ml}) and role names ({@code adhoc/ml}). */
public final class RoleNames {
  static final String DEFAULT_ROLE = "*";
  private static final String ROOT = "root.";
  private static final int MOST_LEVELS = 100;

  private RoleNames() {}

  /** Returns the role that a workload's queue stands for. */
  public static String ofQueue(String queue, Location location) {
    String role =
        (queue.startsWith(ROOT) ? queue.substring(ROOT.length()) : queue).replace('.', '/');
    check(role, "the queue '" + queue + "' is no valid role", location);
    return role;
  }

  /** Returns the name under which a role stands in the tables. */
  public static String toQueue(String role) {
    return ROOT + role.replace('/', '.');
  }

  /** Returns the role that a key of the {@code mesos} block names. */
  static String ofKey(SettingTree key) {
    String problem = "'" + key.name() + "' is no valid role";
    if (key.name().contains(".")) {
      throw new InputException(
          key.location(),
          problem + ": keys under mesos are role names, not queue names",
          "drop 'root.' and turn dots into slashes, so that root.adhoc.ml is adhoc/ml");
    }
    check(key.name(), problem, key.location());
    return key.name();
  }

  private static void check(String role, String problem, Location location) {
    String[] parts = role.split("/", -1);
    if (parts.length > MOST_LEVELS) {
      throw new InputException(
          location, problem + ": it has " + parts.length + " levels", "use at most " + MOST_LEVELS);
    }
    for (String part : parts) {
      String fault = fault(part, parts.length > 1);
      if (fault != null) {
        throw new InputException(
            location,
            problem + ": " + fault,
            "use a name such as etl, or adhoc/ml for the queue root.adhoc.ml");
      }
    }
  }

  private static @Nullable String fault(String part, boolean nested) {
    if (part.isEmpty()) {
      return "a part of it is empty";
    }
    if (part.startsWith("-")) {
      return "a part of it begins with '-'";
    }
    if (nested && part.equals(DEFAULT_ROLE)) {
      return "the default role '*' has no parent and no children";
    }
    return part.chars().anyMatch(c -> c == ' ' || Character.isISOControl(c))
        ? "it holds a space or a control character"
        : null;
  }
}
