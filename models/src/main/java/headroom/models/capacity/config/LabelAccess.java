package headroom.models.capacity.config;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The labels that a queue may use.
 *
 * @param defaultLabel for requests that name none; null if the queue sets none
 */
record LabelAccess(Set<String> accessible, @Nullable String defaultLabel) {
  private static final String ANY = "*";
  private static final String DEFAULT_LABEL = "default-node-label-expression";

  static LabelAccess read(QueueProperties properties, @Nullable LabelAccess parents, boolean leaf) {
    Optional<String> ownDefault =
        properties.find(DEFAULT_LABEL).map(setting -> setting.value().strip());
    if (parents == null) {
      return new LabelAccess(Set.of(ANY), ownDefault.orElse(null));
    }
    Set<String> accessible =
        properties.find(QueueProperties.LABELS).map(parents::subset).orElse(parents.accessible);
    boolean inherits = accessible.containsAll(parents.accessible);
    LabelAccess access =
        new LabelAccess(accessible, ownDefault.orElse(inherits ? parents.defaultLabel : null));
    if (leaf && access.defaultLabel != null && !access.allows(access.defaultLabel)) {
      throw new InputException(
          properties.find(DEFAULT_LABEL).map(Setting::location).orElseGet(properties::location),
          properties.path() + " may not use its default label '" + access.defaultLabel + "'",
          "add the label to its " + QueueProperties.LABELS + ", or change its " + DEFAULT_LABEL);
    }
    return access;
  }

  boolean allows(String label) {
    return label.isEmpty() || accessible.contains(ANY) || accessible.contains(label);
  }

  private Set<String> subset(Setting labels) {
    List<String> listed = labels.asList().contains(ANY) ? List.of(ANY) : labels.asList();
    for (String label : listed) {
      if (!allows(label)) {
        throw labels.invalid(
            "includes '" + label + "', which the parent queue may not use",
            "remove it here, or add it to the parent's " + QueueProperties.LABELS);
      }
    }
    return Set.copyOf(listed);
  }
}
