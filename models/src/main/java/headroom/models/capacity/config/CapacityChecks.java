package headroom.models.capacity.config;

import static headroom.models.capacity.config.QueueProperty.CAPACITY;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.Units;
import headroom.engine.resources.Resources;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Refuses the combinations of capacities that Hadoop refuses. */
record CapacityChecks(QueueTree tree) {
  enum Mode {
    PERCENTAGES,
    WEIGHTS,
    AMOUNTS
  }

  static final float PRECISION = 0.0005f;
  private static final String ALLOW_MIXING =
      ", or set " + CapacitySettings.LEGACY_MODE + " to false";

  /** Checks the amounts of a queue against each other and against its parent's maximum. */
  void checkAmounts(
      QueueConfig queue, ConfiguredCapacity own, @Nullable ConfiguredCapacity parents, int label) {
    if (parents != null && exceeds(own.maximumAmounts, parents.maximumAmounts)) {
      throw setting(queue, QueueProperty.MAXIMUM_CAPACITY, label)
          .invalid("is above the parent's maximum capacity", "lower it, or raise the parent's");
    }
    if (exceeds(
        own.minimumAmounts,
        own.maximumAmounts.isZero() && parents != null
            ? parents.maximumAmounts
            : own.maximumAmounts)) {
      throw setting(queue, CAPACITY, label)
          .invalid(
              "is above the maximum capacity of " + queue.path, "lower it, or raise the maximum");
    }
    if (tree.settings.legacyMode()
        && own.minimum != null
        && own.minimum.isList()
        && !own.minimum.isAmounts()) {
      throw setting(queue, CAPACITY, label)
          .invalid(
              "lists percentages or weights, which the legacy queue mode cannot read",
              "list amounts only" + ALLOW_MIXING);
    }
  }

  /** Checks that the children of a parent agree on a mode, in all labels together. */
  void checkModes(QueueConfig parent) {
    Mode children = mode(parent, parent.children());
    if (parent.parent != null && (children == Mode.AMOUNTS) != parent.isAbsolute()) {
      throw new InputException(
          parent.properties.location(),
          "only one of " + parent.path + " and its children has capacities written as amounts",
          "use amounts on both levels or on neither" + ALLOW_MIXING);
    }
  }

  /** Checks that a queue does not use amounts for some labels only. */
  void checkLabelsAgree(QueueConfig queue) {
    for (int label = 0; label < tree.labels.size(); label++) {
      ConfiguredCapacity own = queue.configured(label);
      if (own != null && own.isAbsolute() != queue.isAbsolute()) {
        throw new InputException(
            queue.properties.location(),
            queue.path
                + " has amounts for only one of the default partition and the label '"
                + tree.labels.get(label)
                + "'",
            "use amounts for all its labels or for none" + ALLOW_MIXING);
      }
    }
  }

  /** Checks what the children of a parent add up to for one label. */
  void checkSum(QueueConfig parent, ConfiguredCapacity own, int label) {
    Mode children = mode(parent, parent.children());
    if (children == Mode.AMOUNTS) {
      checkSumOfAmounts(parent, own, label);
    } else if (children == Mode.PERCENTAGES) {
      checkPercentages(parent, own, label);
    }
  }

  void checkSumOfAmounts(QueueConfig parent, ConfiguredCapacity own, int label) {
    if (exceeds(parent.byLabel.childAmounts[label], own.minimumAmounts)) {
      throw setting(parent, CAPACITY, label)
          .invalid("is less than its children's capacities add up to", "raise it, or lower theirs");
    }
  }

  /** Returns the mode of some children of {@code parent}, or of that queue alone. */
  Mode mode(QueueConfig parent, List<QueueConfig> queues) {
    EnumSet<Mode> modes = EnumSet.noneOf(Mode.class);
    for (QueueConfig queue : queues) {
      for (int label = 0; label < tree.labels.size(); label++) {
        ConfiguredCapacity own = parent.configured(label) == null ? null : queue.configured(label);
        if (own != null) {
          note(modes, own);
        }
      }
    }
    if (modes.size() > 1) {
      throw new InputException(
          parent.properties.location(),
          "the capacities under "
              + parent.path
              + " mix "
              + modes.stream()
                  .map(mode -> mode.name().toLowerCase(Locale.ROOT))
                  .collect(Collectors.joining(" and ")),
          "write them all in one way" + ALLOW_MIXING);
    }
    return queues.isEmpty() ? Mode.WEIGHTS : modes.stream().findFirst().orElse(Mode.PERCENTAGES);
  }

  private static void note(EnumSet<Mode> modes, ConfiguredCapacity own) {
    if (own.fraction > 0) {
      modes.add(Mode.PERCENTAGES);
    } else if (own.weight >= 0) {
      modes.add(Mode.WEIGHTS);
    } else if (own.isAbsolute()) {
      // Hadoop forgets the percentages of earlier siblings when it meets amounts.
      modes.remove(Mode.PERCENTAGES);
      modes.add(Mode.AMOUNTS);
    }
  }

  static float sumOfFractions(QueueConfig parent, int label) {
    float sum = 0;
    for (QueueConfig child : parent.children()) {
      ConfiguredCapacity configured = child.configured(label);
      sum += configured == null ? 0 : configured.fraction;
    }
    return sum;
  }

  /** Returns the subject of a sentence about the children's sum. */
  String capacitiesUnder(QueueConfig parent, int label) {
    String name = tree.labels.get(label);
    return "the capacities of the children of "
        + parent.path
        + (name.isEmpty() ? "" : " for the label '" + name + "'");
  }

  private void checkPercentages(QueueConfig parent, ConfiguredCapacity own, int label) {
    float sum = sumOfFractions(parent, label);
    boolean whole = Math.abs(1 - sum) <= PRECISION;
    boolean strict =
        !parent.properties.flag("allow-zero-capacity-sum", false)
            && mode(parent, List.of(parent)) == Mode.PERCENTAGES;
    String name = tree.labels.get(label);
    String subject = capacitiesUnder(parent, label);
    if (!whole && (sum > PRECISION || (strict && own.fraction > PRECISION))) {
      throw new InputException(
          parent.properties.location(),
          subject + " add up to " + Units.formatNumber(sum * 100) + "%, not 100%",
          "change "
              + parent.children().get(0).properties.key(CAPACITY, name)
              + " or that of a sibling");
    }
    if (whole && strict && own.fraction <= 0) {
      throw new InputException(
          parent.properties.location(),
          subject + " add up to 100%, but its own is 0",
          "set theirs to 0 too, or "
              + QueueProperties.PREFIX
              + parent.path
              + ".allow-zero-capacity-sum to true");
    }
  }

  /** Hadoop checks before any node has joined. A limit of zero is not set. */
  private boolean exceeds(Resources amounts, Resources limit) {
    return !limit.isZero() && tree.calculator().compare(tree.types().zero(), amounts, limit) > 0;
  }

  private Setting setting(QueueConfig queue, QueueProperty property, int label) {
    return queue.properties.resolve(property, tree.labels.get(label));
  }
}
