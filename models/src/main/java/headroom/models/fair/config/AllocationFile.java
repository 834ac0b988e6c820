package headroom.models.fair.config;

import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Units;
import headroom.engine.input.Warnings;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.resources.Resources;
import headroom.engine.spec.Scenario;
import headroom.engine.waits.Source;
import headroom.models.yarn.syntax.QueuePathSyntax;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The meaning of an allocation file, checked as a whole when it is read. */
public final class AllocationFile {
  private static final String UNLIMITED = "unlimited";
  private static final QueuePreemption NEVER_STARVES =
      new QueuePreemption(Scenario.NEVER, Scenario.NEVER, 0.5f, true);

  /** Without a file, Hadoop's root keeps the -1 that elsewhere means "as the parent". */
  private static final QueuePreemption WITHOUT_A_FILE = new QueuePreemption(-1, -1, -1, true);

  private final Declarations declared;
  private final Warnings warnings;
  private final AmountSyntax syntax;
  private final Resources unbounded;
  private final boolean hasFile;
  public final FairPlacement placement;

  /** Reads a scenario's allocation file, if it has one, and its {@code allocations.} keys. */
  public AllocationFile(Scenario scenario, ResourceTypes types, Warnings warnings) {
    this.warnings = warnings;
    List<Setting> overrides = scenario.properties().startingWith(Element.PREFIX);
    hasFile = scenario.allocations() != null || !overrides.isEmpty();
    declared = new Declarations(scenario.allocations(), overrides, warnings);
    syntax = new AmountSyntax(types);
    unbounded = Resources.generate(types.count(), type -> Long.MAX_VALUE);
    declared.queues.keySet().forEach(this::check);
    declared.users.forEach(this::maxRunningAppsOf);
    checkDefaults();
    placement = PlacementSyntax.read(declared.placement(), scenario.properties(), warnings);
  }

  /** Returns where each queue is declared. */
  public Map<String, Location> declaredQueues() {
    return declared.queues;
  }

  /** Returns the users who have a limit of their own. */
  public List<String> limitedUsers() {
    return List.copyOf(declared.users);
  }

  /** Returns whether the file makes a queue a parent. */
  public boolean isParent(String path) {
    return declared.isParent(path) || isReservable(path);
  }

  /** Returns the settings of a queue, declared or not, under its parent's. The root has none. */
  public QueueSettings queue(String path, @Nullable QueueSettings parent) {
    Resources minimum = fixed(Element.MIN_RESOURCES, path, 0).orElse(syntax.types().zero());
    Resources largestContainer =
        fixed(Element.MAX_CONTAINER, path, Long.MAX_VALUE).orElse(unbounded);
    return new QueueSettings(
        path,
        declared.queues.containsKey(path),
        isReservable(path),
        first(path, Element.POLICY, Element.DEFAULT_POLICY).map(Policy::parse).orElse(Policy.FAIR),
        declared.find(Element.WEIGHT, path).map(AllocationFile::weight).orElse(1f),
        minimum,
        maximum(path, parent),
        parent != null && largestContainer.equals(unbounded)
            ? parent.largestContainer()
            : largestContainer,
        appLimit(path, Element.MAX_APPS, Element.DEFAULT_MAX_APPS),
        first(path, Element.MAX_AM_SHARE, Element.DEFAULT_MAX_AM_SHARE)
            .map(share -> new LimitSetting<>(Math.min(share.asFloat(), 1f), Source.of(share)))
            .orElse(new LimitSetting<>(0.5f, unset(Element.DEFAULT_MAX_AM_SHARE, "0.5"))),
        preemption(path, parent == null ? defaultPreemption() : parent.preemption()));
  }

  /** Returns how many applications of a user may run at once. */
  public LimitSetting<Integer> maxRunningAppsOf(String user) {
    return appLimit(user, Element.USER_MAX_APPS, Element.DEFAULT_USER_MAX_APPS);
  }

  /** Returns a queue's own two lists of who may submit. */
  public List<String> accessLists(String path) {
    return List.of(accessList(Element.SUBMIT_ACL, path), accessList(Element.ADMINISTER_ACL, path));
  }

  /** Returns one of them, with its blanks. The root's are open unless they are set. */
  public String accessList(Element list, String path) {
    return declared
        .find(list, path)
        .map(Setting::value)
        .orElse(path.equals(QueuePathSyntax.ROOT) ? "*" : " ");
  }

  /** Returns where a queue's element is set: on it, on its nearest ancestor, or as the default. */
  public Source inheritedSource(Element own, Element fallback, String path, String unsetValue) {
    return inherited(own, path)
        .or(() -> declared.find(fallback, ""))
        .map(Source::of)
        .orElse(unset(fallback, unsetValue));
  }

  /** Returns where a queue's own element is set. */
  public Source source(Element element, String path, String unsetValue) {
    return declared
        .find(element, path)
        .map(Source::of)
        .orElse(new Source(element.key(path), unsetValue, null));
  }

  private Optional<Setting> inherited(Element element, String path) {
    Optional<Setting> own = declared.find(element, path);
    return own.isPresent() || path.equals(QueuePathSyntax.ROOT)
        ? own
        : inherited(element, QueuePathSyntax.parent(path));
  }

  private void check(String path) {
    fixed(Element.MIN_RESOURCES, path, 0);
    declared.find(Element.MAX_CHILD_RESOURCES, path).ifPresent(this::bound);
    QueueSettings queue = queue(path, null);
    if (declared.isParent(path)) {
      declared
          .find(Element.MAX_AM_SHARE, path)
          .ifPresent(
              share ->
                  warnings.add(
                      share.location(),
                      share.name()
                          + " is ignored, because only a leaf queue has an AM share; Hadoop 3.5"
                          + " would refuse the file"));
    }
    if (queue.maximum().value() instanceof Amount.Fixed maximum
        && !queue.minimum().fitsIn(maximum.resources())) {
      warnings.add(
          Objects.requireNonNull(declared.queues.get(path)),
          "the minResources of " + path + " exceed its maximum, which is raised to match");
    }
  }

  private void checkDefaults() {
    // A queue and a user that set nothing themselves read every default.
    queue("", null);
    maxRunningAppsOf("");
    declared
        .find(Element.DEFAULT_POLICY, "")
        .filter(policy -> Policy.parse(policy) == Policy.FIFO)
        .ifPresent(
            policy -> {
              throw policy.invalid(
                  "cannot be the default, since no parent queue may have it",
                  "use fair or drf here, and fifo on each leaf queue");
            });
  }

  private boolean isReservable(String path) {
    return declared.find(Element.RESERVATION, path).isPresent() && !declared.isParent(path);
  }

  private LimitSetting<Amount> maximum(String path, @Nullable QueueSettings parent) {
    Optional<Setting> own =
        parent == null || declared.queues.containsKey(path)
            ? declared.find(Element.MAX_RESOURCES, path)
            : declared.find(Element.MAX_CHILD_RESOURCES, parent.path());
    return own.or(() -> declared.find(Element.DEFAULT_MAX_RESOURCES, ""))
        .map(this::bound)
        .orElse(
            new LimitSetting<>(
                new Amount.Fixed(unbounded), unset(Element.DEFAULT_MAX_RESOURCES, UNLIMITED)));
  }

  private LimitSetting<Amount> bound(Setting maximum) {
    return new LimitSetting<>(syntax.parse(maximum, Long.MAX_VALUE), Source.of(maximum));
  }

  private Optional<Resources> fixed(Element element, String path, long missing) {
    return declared
        .find(element, path)
        .map(
            setting -> {
              if (syntax.parse(setting, missing) instanceof Amount.Fixed amount) {
                return amount.resources();
              }
              warnings.add(
                  setting.location(),
                  setting.name() + " has no effect: Hadoop takes no percentage here");
              return null;
            });
  }

  private LimitSetting<Integer> appLimit(String owner, Element own, Element fallback) {
    return first(owner, own, fallback)
        .map(limit -> new LimitSetting<>(limit.asInt(), Source.of(limit)))
        .orElse(new LimitSetting<>(Integer.MAX_VALUE, unset(fallback, UNLIMITED)));
  }

  private QueuePreemption defaultPreemption() {
    return !hasFile
        ? WITHOUT_A_FILE
        : overlay(
            NEVER_STARVES,
            declared.find(Element.DEFAULT_MIN_SHARE_TIMEOUT, ""),
            first("", Element.DEFAULT_FAIR_SHARE_TIMEOUT, Element.OLD_DEFAULT_FAIR_SHARE_TIMEOUT),
            declared.find(Element.DEFAULT_FAIR_SHARE_THRESHOLD, ""),
            true);
  }

  private QueuePreemption preemption(String path, QueuePreemption inherited) {
    // Hadoop takes any word but "true" as false.
    boolean preemptable =
        declared
            .find(Element.PREEMPTABLE, path)
            .map(flag -> Boolean.parseBoolean(flag.value().strip()))
            .orElse(true);
    return overlay(
        inherited,
        declared.find(Element.MIN_SHARE_TIMEOUT, path),
        declared.find(Element.FAIR_SHARE_TIMEOUT, path),
        declared.find(Element.FAIR_SHARE_THRESHOLD, path),
        preemptable);
  }

  private QueuePreemption overlay(
      QueuePreemption base,
      Optional<Setting> minShareTimeout,
      Optional<Setting> fairShareTimeout,
      Optional<Setting> threshold,
      boolean preemptable) {
    return new QueuePreemption(
        minShareTimeout.map(AllocationFile::timeoutMs).orElse(base.minShareTimeoutMs()),
        fairShareTimeout.map(AllocationFile::timeoutMs).orElse(base.fairShareTimeoutMs()),
        threshold.map(this::threshold).orElse(base.fairShareThreshold()),
        base.preemptable() && preemptable);
  }

  private float threshold(Setting setting) {
    float threshold = Math.max(0, Math.min(setting.asFloat(), 1));
    if (threshold != setting.asFloat()) {
      warnings.add(
          setting.location(),
          setting.name()
              + " is a fraction of the fair share, and is cut to "
              + Units.formatNumber(threshold));
    }
    return threshold;
  }

  private Optional<Setting> first(String owner, Element own, Element fallback) {
    return declared.find(own, owner).or(() -> declared.find(fallback, ""));
  }

  /** The product may overflow, as Hadoop's does. */
  private static long timeoutMs(Setting seconds) {
    return seconds.asLong() * 1000;
  }

  private static float weight(Setting setting) {
    float weight = (float) setting.asDouble();
    if (Float.isInfinite(weight)) {
      throw setting.invalid("is too large", "use a weight such as 2.5");
    }
    return weight;
  }

  private static Source unset(Element element, String value) {
    return new Source(element.key(""), value, null);
  }
}
