package headroom.models.release;

import static headroom.models.release.ReleaseSetting.Elsewhere.FAILS_TO_START;
import static headroom.models.release.ReleaseSetting.Elsewhere.IGNORED;
import static headroom.models.release.ReleaseSetting.Elsewhere.LIMITS_ONLY_MASTERS;
import static headroom.models.release.ReleaseSetting.Elsewhere.REJECTS_APPLICATIONS;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The settings that some release since 2.10 lacks. Each has its keys and values, as {@code --set}
 * takes them, and the first release of each line that got it.
 */
public enum ReleaseSetting {
  AUTOCORRECTION(
      "automatic correction of requests",
      "yarn\\.resourcemanager\\.scheduler\\.autocorrect\\..+",
      IGNORED,
      "3.5.0"),
  NO_USER_LIMIT_FACTOR(
      "user-limit-factor of -1",
      Keys.QUEUE + "user-limit-factor",
      "-0*1(\\.0*)?[fFdD]?",
      REJECTS_APPLICATIONS,
      "3.4.0"),
  WEIGHTS("weights as capacities", Keys.QUEUE + "capacity", ".*w", FAILS_TO_START, "3.4.0"),
  CAPACITY_VECTORS(
      "percentages or weights in a list of amounts",
      Keys.QUEUE + "(maximum-)?capacity",
      "\\[.*[\\d.]\\s*[%w].*",
      FAILS_TO_START,
      "3.4.0"),
  FRACTIONAL_USER_LIMIT(
      "fractions in minimum-user-limit-percent",
      Keys.QUEUE + "minimum-user-limit-percent",
      ".*\\..*",
      FAILS_TO_START,
      "3.4.0"),
  CLUSTER_WIDE_USER_LIMITS(
      "user limits for all queues at once",
      Keys.CAPACITY + "(user-limit-factor|minimum-user-limit-percent)",
      IGNORED,
      "3.4.0"),
  FLEXIBLE_QUEUE_CREATION(
      "auto-queue-creation-v2",
      Keys.CAPACITY + "(.+\\.)?auto-queue-creation-v2\\..+",
      IGNORED,
      "3.4.0"),
  QUEUE_MODES(
      "choice of queue mode", Keys.CAPACITY + "legacy-queue-mode\\.enabled", IGNORED, "3.4.0"),
  ZERO_CAPACITY_SUM(
      "allow-zero-capacity-sum", Keys.QUEUE + "allow-zero-capacity-sum", IGNORED, "3.4.0"),
  AMOUNTS_IN_TEMPLATE(
      "amounts in leaf-queue-template",
      Keys.QUEUE + "leaf-queue-template\\.(.+\\.)?(maximum-)?capacity",
      "\\[.*",
      IGNORED,
      "3.4.0"),
  ACLS_IN_TEMPLATE(
      "access lists in leaf-queue-template",
      Keys.QUEUE + "leaf-queue-template\\.acl_.+",
      IGNORED,
      "3.4.0"),
  JSON_MAPPING_RULES("mapping rules in JSON", Keys.CAPACITY + "mapping-rule-.+", IGNORED, "3.4.0"),
  MASTER_LABELS(
      "label settings for masters",
      "yarn\\.resourcemanager\\.node-labels\\.am\\..+",
      IGNORED,
      "3.4.0"),
  CLUSTER_WIDE_AM_PREEMPTION(
      "am.preemption for all queues at once",
      "yarn\\.scheduler\\.fair\\.am\\.preemption",
      IGNORED,
      "3.4.0"),
  NODE_SKIPPING(
      "settings for skipping nodes",
      "yarn\\.scheduler\\.(skip\\.node\\.multiplier|capacity\\.skip-allocate-on-nodes-.+)",
      IGNORED,
      "3.4.0"),
  PARALLEL_APPS("max-parallel-apps", Keys.CAPACITY + "(.+\\.)?max-parallel-apps", IGNORED, "3.3.1"),
  CONSERVATIVE_DRF(
      "conservative-drf",
      Keys.PREEMPTION + "(.+\\.)?conservative-drf",
      IGNORED,
      "2.10.2",
      "3.2.3",
      "3.3.1"),
  QUEUE_MAXIMUM_ALLOCATION(
      "maximum-allocation as a list", Keys.QUEUE + "maximum-allocation", IGNORED, "3.3.0"),
  AM_PREEMPTION(
      "am.preemption for a queue",
      "yarn\\.scheduler\\.fair\\.am\\.preemption\\..+",
      IGNORED,
      "3.3.0"),
  PATHS_IN_MAPPINGS(
      "full paths in queue-mappings",
      Keys.CAPACITY + "queue-mappings",
      ".*:\\s*root\\..*",
      FAILS_TO_START,
      "3.3.0"),
  MAX_CONTAINER_ALLOCATION(
      "maxContainerAllocation", "allocations\\..+\\.maxContainerAllocation", IGNORED, "3.2.0"),
  QUEUE_MAXIMUM_FOR_TASKS(
      "queue maximum for the containers of tasks",
      Keys.QUEUE + "maximum-allocation-(mb|vcores)",
      LIMITS_ONLY_MASTERS,
      "2.10.0",
      "3.1.2"),
  ABSOLUTE_RESOURCES(
      "amounts as capacities",
      Keys.QUEUE + "(maximum-)?capacity",
      "\\[.*",
      FAILS_TO_START,
      "3.1.0"),
  MANAGED_PARENTS(
      "auto-create-child-queue",
      Keys.QUEUE + "(auto-create-child-queue|leaf-queue-template)\\..+",
      IGNORED,
      "3.1.0"),
  BALANCING_PREEMPTION(
      "preemption-to-balance-queue-after-satisfied",
      Keys.PREEMPTION + "preemption-to-balance-queue-after-satisfied\\..+",
      IGNORED,
      "3.1.1");

  /** What a release that lacks a setting does with it. */
  public enum Elsewhere {
    IGNORED("ignores it"),
    LIMITS_ONLY_MASTERS("limits only masters by it"),
    REJECTS_APPLICATIONS("rejects every application of that queue"),
    FAILS_TO_START("does not start with it");

    public final String effect;

    Elsewhere(String effect) {
      this.effect = effect;
    }
  }

  private static final class Keys {
    static final String CAPACITY = "yarn\\.scheduler\\.capacity\\.";
    static final String QUEUE = CAPACITY + "root\\.(.+\\.)?";
    static final String PREEMPTION = "yarn\\.resourcemanager\\.monitor\\.capacity\\.preemption\\.";
  }

  /** Completes "Hadoop 3.3 has no". */
  public final String title;

  public final Elsewhere elsewhere;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  final List<HadoopRelease> since;

  private final Pattern keys;
  private final Pattern values;

  ReleaseSetting(String title, String keys, Elsewhere elsewhere, String... since) {
    this(title, keys, ".*", elsewhere, since);
  }

  ReleaseSetting(String title, String keys, String values, Elsewhere elsewhere, String... since) {
    this.title = title;
    this.keys = Pattern.compile(keys);
    this.values = Pattern.compile(values, Pattern.DOTALL);
    this.elsewhere = elsewhere;
    this.since = Arrays.stream(since).map(HadoopRelease::named).toList();
  }

  /** Returns what a release must have for a property to act with that value. */
  public static List<ReleaseSetting> neededBy(String property, String value) {
    return Arrays.stream(values()).filter(each -> each.matches(property, value)).toList();
  }

  boolean matches(String property, String value) {
    return keys.matcher(property).matches() && values.matcher(value.strip()).matches();
  }

  /** Returns the release from which all later ones have the setting. */
  public HadoopRelease firstRelease() {
    return since.get(since.size() - 1);
  }
}
