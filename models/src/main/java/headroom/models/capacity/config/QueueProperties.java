package headroom.models.capacity.config;

import static headroom.models.capacity.config.QueueProperty.AM_PERCENT;

import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.waits.Source;
import headroom.models.release.ReleaseRule;
import headroom.models.yarn.HadoopDefaults;
import headroom.models.yarn.syntax.QueuePathSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the properties of one queue, under its own path or in the templates that apply to it. */
public final class QueueProperties {
  public static final String PREFIX = "yarn.scheduler.capacity.";
  static final String LABELS = "accessible-node-labels";
  static final String AUTO_CREATION = "auto-queue-creation-v2.";
  private static final String MANAGED_TEMPLATE = "leaf-queue-template.";

  private final Settings all;
  private final boolean createdLeavesReadDefaults;
  private final String own;
  private final QueueKind kind;
  public final @Nullable QueueProperties parent;

  /** The prefixes to try, in order. */
  private final List<String> prefixes = new ArrayList<>();

  /** The prefix under which a change belongs if the property is not set yet. */
  private final String home;

  private QueueProperties(
      Settings all,
      boolean createdLeavesReadDefaults,
      String path,
      QueueKind kind,
      @Nullable QueueProperties parent) {
    this.all = all;
    this.createdLeavesReadDefaults = createdLeavesReadDefaults;
    this.kind = kind;
    this.parent = parent;
    own = PREFIX + path + ".";
    if (!readsOnlyTemplate()) {
      prefixes.add(own);
    }
    if (parent != null && kind == QueueKind.MANAGED_LEAF) {
      home = parent.own + MANAGED_TEMPLATE;
      prefixes.add(0, home);
    } else if (parent != null && kind.isDynamic()) {
      String template = kind.isLeaf() ? "leaf-template." : "parent-template.";
      home = parent.own + AUTO_CREATION + template;
      for (String name : List.of(template, "template.")) {
        parent.wildcardPrefixes().forEach(prefix -> prefixes.add(prefix + AUTO_CREATION + name));
      }
    } else {
      home = own;
    }
  }

  static QueueProperties ofRoot(CapacitySettings global) {
    return new QueueProperties(
        global.properties(),
        global.follows(ReleaseRule.CREATED_LEAF_READS_DEFAULTS),
        QueuePathSyntax.ROOT,
        QueueKind.PARENT,
        null);
  }

  /** Returns the properties that a child has, or would have if it were created. */
  public QueueProperties child(String name, QueueKind childKind) {
    return new QueueProperties(
        all, createdLeavesReadDefaults, path() + "." + name, childKind, this);
  }

  /** Returns the property that ends in {@code suffix}, if it is set for this very queue. */
  public Optional<Setting> find(String suffix) {
    for (String prefix : prefixes) {
      Optional<Setting> setting = all.find(prefix + suffix);
      if (setting.isPresent()) {
        return setting;
      }
    }
    return Optional.empty();
  }

  public boolean flag(String suffix, boolean fallback) {
    return find(suffix).map(Setting::asBoolean).orElse(fallback);
  }

  boolean enablesCreation() {
    return flag(AUTO_CREATION + "enabled", false);
  }

  /** Returns how many levels of queues a submission may create below this one. */
  public int maximumCreationDepth() {
    String suffix = AUTO_CREATION + "maximum-queue-depth";
    return find(suffix).or(() -> all.find(PREFIX + suffix)).map(Setting::asInt).orElse(2);
  }

  /** Returns the setting that is in force, which may be a default. */
  Setting resolve(QueueProperty property, String label) {
    return findInForce(property, label)
        .orElseGet(
            () ->
                new Setting(key(property, label), defaultValue(property), HadoopDefaults.LOCATION));
  }

  Source source(QueueProperty property, String label) {
    return findInForce(property, label)
        .map(Source::of)
        .orElseGet(() -> new Source(key(property, label), defaultValue(property), null));
  }

  /** Returns the name under which to change a property for this queue, or for its template. */
  String key(QueueProperty property, String label) {
    if (isTakenFromPlan(property) && parent != null) {
      return parent.key(property, label);
    }
    String suffix = property.suffix(label);
    return isOpenedUp(property)
        ? home + suffix
        : find(suffix).map(Setting::name).orElse(home + suffix);
  }

  /** Returns the default label and the labels that have any property for this queue. */
  SortedSet<String> configuredLabels() {
    if (parent == null) {
      // The root has every label that any property names, even for a queue that does not exist.
      return labelsIn(PREFIX);
    }
    // Hadoop looks for labels in the common template of the parent, and in no other.
    String template = kind.isDynamic() ? parent.own + AUTO_CREATION + "template." : home;
    SortedSet<String> labels = labelsIn(template + LABELS + ".");
    return labels.size() > 1 || readsOnlyTemplate() ? labels : labelsIn(own + LABELS + ".");
  }

  /** Returns the weights by user. Since 3.4, Hadoop takes none from a template. */
  Map<String, Setting> ownUserWeights() {
    String prefix = (readsOnlyTemplate() ? home : own) + "user-settings.";
    String suffix = ".weight";
    Map<String, Setting> weights = new TreeMap<>();
    for (Setting setting : all.startingWith(prefix)) {
      String rest = setting.name().substring(prefix.length());
      if (rest.endsWith(suffix)) {
        weights.put(rest.substring(0, rest.length() - suffix.length()), setting);
      }
    }
    return weights;
  }

  String path() {
    return own.substring(PREFIX.length(), own.length() - 1);
  }

  /** Returns where the queue is declared, for errors about what it does not set. */
  public Location location() {
    return find("queues")
        .map(Setting::location)
        .orElseGet(() -> parent == null ? anyLocation() : parent.location());
  }

  private Location anyLocation() {
    return Location.of(
        all.startingWith(PREFIX).stream()
            .findFirst()
            .map(setting -> setting.location().file())
            .orElse("capacity-scheduler.xml"));
  }

  private Optional<Setting> findInForce(QueueProperty property, String label) {
    if (isTakenFromPlan(property) && parent != null) {
      return parent.findInForce(property, label);
    }
    Optional<Setting> set = find(property.suffix(label));
    if (!label.isEmpty() && property == AM_PERCENT) {
      return set.or(() -> findInForce(property, ""));
    }
    if (isOpenedUp(property)) {
      // Hadoop overwrites what is set under the queue's own path, and then skips the template.
      return set.filter(setting -> !setting.name().startsWith(own));
    }
    return set.or(
        () ->
            switch (property.fallback) {
              case NONE -> Optional.empty();
              case GLOBAL ->
                  readsOnlyTemplate() ? Optional.empty() : all.find(PREFIX + property.suffix);
              case PARENT ->
                  parent == null ? Optional.empty() : parent.findInForce(property, label);
            });
  }

  private String defaultValue(QueueProperty property) {
    if (isOpenedUp(property)) {
      return property == AM_PERCENT ? "1" : "-1";
    }
    return kind.isDynamic() && property == QueueProperty.CAPACITY ? "1w" : property.defaultValue;
  }

  /** A dynamic leaf has no user limit factor and no AM limit, unless a template sets them. */
  private boolean isOpenedUp(QueueProperty property) {
    return kind == QueueKind.DYNAMIC_LEAF
        && (property == QueueProperty.USER_LIMIT_FACTOR || property == AM_PERCENT);
  }

  private boolean readsOnlyTemplate() {
    return kind == QueueKind.MANAGED_LEAF && !createdLeavesReadDefaults;
  }

  private boolean isTakenFromPlan(QueueProperty property) {
    return kind == QueueKind.RESERVATION
        && (property == QueueProperty.USER_LIMIT_FACTOR
            || property == QueueProperty.USER_LIMIT_PERCENT);
  }

  private SortedSet<String> labelsIn(String prefix) {
    String marker = "." + LABELS + ".";
    SortedSet<String> labels = new TreeSet<>(List.of(""));
    for (Setting setting : all.startingWith(prefix)) {
      int start = setting.name().indexOf(marker) + marker.length();
      int end = setting.name().indexOf('.', start);
      if (start >= marker.length() && end > 0) {
        labels.add(setting.name().substring(start, end));
      }
    }
    return labels;
  }

  /** Returns the prefixes of {@code root.a.b}, {@code root.a.*} and {@code root.*.*}. */
  private List<String> wildcardPrefixes() {
    String[] parts = QueuePathSyntax.parts(path()).toArray(String[]::new);
    List<String> wildcards = new ArrayList<>(List.of(own));
    int levels = Math.min(parts.length - 1, maximumCreationDepth());
    for (int level = 1; level <= levels; level++) {
      parts[parts.length - level] = "*";
      wildcards.add(PREFIX + String.join(".", parts) + ".");
    }
    return wildcards;
  }
}
