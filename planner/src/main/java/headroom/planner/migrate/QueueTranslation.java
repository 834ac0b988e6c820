package headroom.planner.migrate;

import headroom.engine.resources.Resources;
import headroom.engine.waits.Source;
import headroom.models.capacity.config.QueueProperties;
import headroom.models.fair.config.Amount;
import headroom.models.fair.config.Element;
import headroom.models.fair.config.LimitSetting;
import headroom.models.fair.config.Policy;
import headroom.models.fair.config.QueueSettings;
import headroom.models.fair.queues.FairShares;
import headroom.models.yarn.AllocationBounds;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Translates the tree of queues. A queue's capacity is its steady fair share. */
final class QueueTranslation {
  /** Shares are divided in whole numbers, and this one is the cluster. */
  private static final double CLUSTER = 1e9;

  private static final BigDecimal WHOLE = BigDecimal.valueOf(100);
  private static final int USUAL_MOST_QUEUES = 1000;
  private static final double LEAST_WEIGHT = 0.001;

  /** It holds what the maxima of its siblings leave over, since percentages must add up to 100. */
  private static final String UNUSED = "unused";

  /** As shares of the cluster. */
  private record Bounds(double capacity, double maximum) {}

  private final Translation to;
  private final FairCluster fair;
  private final PlacementTranslation placement;

  QueueTranslation(Translation to, PlacementTranslation placement) {
    this.to = to;
    this.placement = placement;
    fair = to.fair;
  }

  void write() {
    writeQueue(placement.root, new Bounds(1, 1), fair.maximumShare(placement.root.settings()));
  }

  /** The root can have no maximum, so {@code limit} hands its own to its children. */
  private void writeQueue(SourceQueue queue, Bounds bounds, double limit) {
    String prefix = prefix(queue.path());
    writeLimits(queue, prefix);
    if (!queue.isParent()) {
      writeLeaf(queue.settings(), prefix, bounds.capacity);
    } else if (placement.createsQueues(queue)) {
      writeTemplate(queue, bounds);
    } else if (queue.children().isEmpty()) {
      // Without children it would be a leaf, and take applications.
      to.set(prefix + "state", "STOPPED");
    }
    if (!queue.children().isEmpty()) {
      writeChildren(queue, bounds, limit);
    }
  }

  private void writeChildren(SourceQueue parent, Bounds above, double limit) {
    List<SourceQueue> children = parent.children();
    double[] maxima =
        children.stream()
            .mapToDouble(child -> Math.min(limit, fair.maximumShare(child.settings())))
            .toArray();
    double[] parts = steadyParts(children, above.capacity, maxima);
    double sum = Arrays.stream(parts).sum();
    List<String> names = new ArrayList<>(children.stream().map(SourceQueue::name).toList());
    boolean weighs = placement.createsQueues(parent);
    boolean leavesOver = !weighs && sum < 0.999;
    if (leavesOver) {
      names.add(unusedName(parent));
      parts = DoubleStream.concat(Arrays.stream(parts), DoubleStream.of(1 - sum)).toArray();
    }
    to.set(prefix(parent.path()) + "queues", String.join(",", names));
    BigDecimal[] percents = percents(parts);
    double weights = children.stream().mapToDouble(child -> child.settings().weight()).sum();
    for (int i = 0; i < children.size(); i++) {
      SourceQueue child = children.get(i);
      String prefix = prefix(child.path());
      double part = percents[i].doubleValue() / 100;
      to.set(
          prefix + "capacity",
          weighs ? weight(sum > 0 ? parts[i] / sum * weights : 0) : text(percents[i]),
          fair.find(Element.WEIGHT, child.path()).map(Source::location).orElse(null));
      double capacity = above.capacity * part;
      // Up to 3.3, Hadoop does not start with a capacity above the maximum, even by a float's last
      // digit.
      double maximum =
          writeMaximum(
              child.settings(),
              prefix,
              weighs ? maxima[i] : Math.max(maxima[i], capacity * 1.0001),
              above);
      writeQueue(child, new Bounds(capacity, maximum), maximum);
    }
    if (leavesOver) {
      String prefix = prefix(parent.path() + "." + names.get(children.size()));
      to.set(prefix + "capacity", text(percents[children.size()]));
      to.set(prefix + "state", "STOPPED");
    }
  }

  /** Returns each child's part of its parent when all are busy. */
  private double[] steadyParts(List<SourceQueue> children, double capacity, double[] maxima) {
    List<FairShares.Participant> participants = new ArrayList<>();
    for (int i = 0; i < children.size(); i++) {
      QueueSettings child = children.get(i).settings();
      participants.add(
          new FairShares.Participant(
              child.weight(),
              (long) (CLUSTER * Math.min(maxima[i], fair.minimumShare(child))),
              (long) (CLUSTER * maxima[i])));
    }
    long whole = Math.max(1, (long) (CLUSTER * capacity));
    return Arrays.stream(FairShares.divide(whole, participants))
        .mapToDouble(share -> (double) share / (double) whole)
        .toArray();
  }

  /** Returns percentages that add up to 100. None is 0, at which a queue would admit nothing. */
  static BigDecimal[] percents(double[] parts) {
    int decimals = Math.max(2, String.valueOf(parts.length).length());
    long units = WHOLE.movePointRight(decimals).longValue() - parts.length;
    double sum = Arrays.stream(parts).sum();
    BigDecimal[] percents = new BigDecimal[parts.length];
    double soFar = 0;
    long given = 0;
    for (int i = 0; i < parts.length; i++) {
      soFar += parts[i];
      long due =
          Math.round(
              (sum > 0 ? soFar / sum : (i + 1.0) / parts.length) * (double) (units + parts.length));
      // Each that follows needs a unit too.
      long own = Math.max(1, Math.min(due, units + i + 1) - given);
      percents[i] = BigDecimal.valueOf(own, decimals);
      given += own;
    }
    return percents;
  }

  /** Returns the maximum as it is written, as a share of the cluster. */
  private double writeMaximum(QueueSettings queue, String prefix, double share, Bounds above) {
    BigDecimal percent =
        BigDecimal.valueOf(Math.min(100, 100 * share / above.maximum))
            .setScale(6, RoundingMode.HALF_EVEN)
            .setScale(2, RoundingMode.CEILING)
            .max(new BigDecimal("0.01"));
    Source source = queue.maximum().source();
    if (percent.compareTo(WHOLE) < 0) {
      to.set(prefix + "maximum-capacity", text(percent), source.location());
      if (source.location() != null) {
        to.note(Untranslatable.MAXIMUM, source.property());
      }
    }
    return above.maximum * percent.doubleValue() / 100;
  }

  private void writeLimits(SourceQueue queue, String prefix) {
    QueueSettings own = queue.settings();
    String path = queue.path();
    if (fair.find(Element.MAX_APPS, path).isPresent()) {
      to.limitRunningApps(prefix + "max-parallel-apps", own.maxRunningApps());
    }
    fair.find(Element.MAX_CONTAINER, path)
        .ifPresent(
            source -> {
              Resources largest =
                  own.largestContainer()
                      .min(AllocationBounds.maximum(fair.scenario.properties(), fair.types));
              to.set(prefix + "maximum-allocation-mb", largest.memoryMb(), source.location());
              to.set(prefix + "maximum-allocation-vcores", largest.vcores(), source.location());
            });
    writeAccessList(Element.SUBMIT_ACL, path, prefix + "acl_submit_applications");
    writeAccessList(Element.ADMINISTER_ACL, path, prefix + "acl_administer_queue");
    if (!own.preemption().preemptable()) {
      to.set(prefix + "disable_preemption", true);
    }
    if (!own.minimum().isZero()) {
      to.noteIfSet(Untranslatable.MINIMUM, Element.MIN_RESOURCES, path);
    }
    for (int type = Resources.VCORES + 1; type < fair.types.count(); type++) {
      if (own.minimum().get(type) > 0) {
        to.noteIfSet(Untranslatable.MAXIMUM_OF_OTHER_TYPES, Element.MIN_RESOURCES, path);
      }
      if (own.maximum().value() instanceof Amount.Fixed fixed
          && fixed.resources().get(type) < Long.MAX_VALUE) {
        to.note(Untranslatable.MAXIMUM_OF_OTHER_TYPES, own.maximum().source().property());
      }
    }
    to.noteIfSet(Untranslatable.RESERVATION_SYSTEM, Element.RESERVATION, path);
    to.noteIfSet(Untranslatable.RESERVATION_SYSTEM, Element.RESERVATION_ACL, path);
    if (queue.isParent() && own.policy() == Policy.FAIR) {
      to.note(Untranslatable.MEMORY_ORDER);
    }
  }

  /** An empty list admits nobody under Fair. As a property it would be unset, and open the root. */
  private void writeAccessList(Element list, String path, String name) {
    String text = fair.file.accessList(list, path);
    fair.find(list, path)
        .ifPresent(source -> to.set(name, text.isEmpty() ? " " : text, source.location()));
  }

  /** A capacity of 0 stands for a leaf that needs no factor, since it is created without one. */
  private void writeLeaf(QueueSettings leaf, String prefix, double capacity) {
    if (capacity > 0) {
      // Fair has no limit on a user. This factor lifts it on every release, which -1 does not.
      to.set(prefix + "user-limit-factor", Math.max(100, (long) Math.ceil(2 / capacity)));
    }
    LimitSetting<Float> amShare = leaf.maxAmShare();
    to.set(
        prefix + "maximum-am-resource-percent",
        amShare.value() < 0 ? "1" : text(new BigDecimal(amShare.value().toString())),
        amShare.source().location());
    if (amShare.value() >= 0) {
      to.note(Untranslatable.AM_SHARE, amShare.source().property());
    }
    to.set(prefix + "ordering-policy", leaf.policy() == Policy.FIFO ? "fifo" : "fair");
    if (leaf.policy() != Policy.FIFO && fair.settings.sizeBasedWeight()) {
      to.set(prefix + "ordering-policy.fair.enable-size-based-weight", true);
    }
    if (leaf.policy() == Policy.DRF) {
      to.note(Untranslatable.DRF_IN_LEAF);
    }
  }

  private void writeTemplate(SourceQueue parent, Bounds bounds) {
    String prefix = prefix(parent.path());
    QueueSettings leaf = fair.newLeaf(parent);
    int used = fair.usedLeaves.subSet(parent.path() + ".", parent.path() + "/").size();
    String feature = to.flexible ? "auto-queue-creation-v2." : "auto-create-child-queue.";
    String template = prefix + (to.flexible ? feature + "leaf-template." : "leaf-queue-template.");
    to.set(prefix + feature + "enabled", true);
    if (used > USUAL_MOST_QUEUES / 2) {
      to.set(prefix + feature + "max-queues", 2 * used);
    }
    double maximum = fair.maximumShare(leaf);
    if (to.flexible) {
      int depth = placement.creationDepth(parent);
      to.set(prefix + feature + "maximum-queue-depth", depth);
      writeLeaf(leaf, template, 0);
      if (depth > 1) {
        writeLeaf(leaf, prefix + "*." + feature + "leaf-template.", 0);
      }
    } else {
      // A leaf that comes when its parent's capacity is given away gets none.
      double part = Math.min(0.999 * maximum / bounds.capacity, 1.0 / Math.max(1, used));
      BigDecimal percent =
          BigDecimal.valueOf(100 * part).round(new MathContext(3, RoundingMode.FLOOR));
      to.set(template + "capacity", text(percent));
      writeLeaf(leaf, template, bounds.capacity * part);
    }
    writeMaximum(leaf, template, maximum, bounds);
  }

  /** Up to Hadoop 3.2, no two leaves may have one name. */
  private String unusedName(SourceQueue parent) {
    Set<String> taken =
        placement.root.andBelow().map(SourceQueue::name).collect(Collectors.toSet());
    String name = parent.path().replace('.', '-') + "-" + UNUSED;
    return Stream.iterate(name, shorter -> shorter + "-")
        .filter(any -> !taken.contains(any))
        .findFirst()
        .orElseThrow();
  }

  private static String weight(double weight) {
    return text(BigDecimal.valueOf(Math.max(LEAST_WEIGHT, weight)).round(new MathContext(3))) + "w";
  }

  private static String text(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }

  private static String prefix(String path) {
    return QueueProperties.PREFIX + path + ".";
  }
}
