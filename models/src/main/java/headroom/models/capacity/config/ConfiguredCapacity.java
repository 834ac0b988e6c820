package headroom.models.capacity.config;

import headroom.engine.input.Setting;
import headroom.engine.input.Warnings;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.resources.Resources;
import headroom.models.capacity.config.CapacityVector.Unit;
import org.jspecify.annotations.Nullable;

/** The capacity and maximum capacity that one queue is configured with for one label. */
final class ConfiguredCapacity {
  private static final float HEAVIEST = 10_000;

  /** Null if no capacity is set. */
  @Nullable CapacityVector minimum;

  CapacityVector maximum;

  /** Of the parent's, from 0 to 1; 0 unless written as a percentage. */
  float fraction;

  float maximumFraction = 1;

  /** Negative unless written as a weight. */
  float weight = -1;

  Resources minimumAmounts;
  Resources maximumAmounts;

  private ConfiguredCapacity(ResourceTypes types) {
    // A maximum of 0 stands for that of the parent.
    maximum = CapacityVector.uniform(types.count(), Unit.AMOUNT, 0);
    minimumAmounts = types.zero();
    maximumAmounts = types.zero();
  }

  static ConfiguredCapacity read(
      QueueProperties properties, QueueKind kind, String label, QueueTree tree) {
    ResourceTypes types = tree.types();
    Warnings warnings = tree.warnings;
    ConfiguredCapacity result = new ConfiguredCapacity(types);
    boolean root = properties.parent == null;
    if (root) {
      result.fraction = 1;
    } else {
      properties
          .find(QueueProperty.CAPACITY.suffix(label))
          .map(tree.absentSettings::check)
          .ifPresent(
              setting ->
                  result.setMinimum(setting, CapacityVector.parse(setting, types, warnings)));
    }
    if (!root || label.isEmpty()) {
      properties
          .find(QueueProperty.MAXIMUM_CAPACITY.suffix(label))
          .map(tree.absentSettings::check)
          .ifPresent(
              setting ->
                  result.setMaximum(
                      setting, CapacityVector.parse(setting, types, warnings), label));
    }
    if (kind.isDynamic() && result.minimum == null) {
      result.weight = 1;
      result.minimum = CapacityVector.uniform(types.count(), Unit.WEIGHT, 1);
      result.maximum = CapacityVector.uniform(types.count(), Unit.PERCENT, 100);
    }
    return result;
  }

  /** Returns whether the capacity is a list without percentages. */
  boolean isAbsolute() {
    return minimum != null && minimum.isList() && !minimum.uses(Unit.PERCENT);
  }

  /** Replaces whatever is written with fractions of the parent's share. */
  void setFractions(float newFraction, float newMaximumFraction) {
    fraction = newFraction;
    maximumFraction = newMaximumFraction;
    minimum = CapacityVector.uniform(minimumAmounts.types(), Unit.PERCENT, fraction * 100);
    maximum = CapacityVector.uniform(minimumAmounts.types(), Unit.PERCENT, maximumFraction * 100);
  }

  private void setMinimum(Setting setting, CapacityVector vector) {
    float percent = vector.scalar(Unit.PERCENT, 0);
    weight = vector.scalar(Unit.WEIGHT, -1);
    if (percent < 0 || percent > 100) {
      throw setting.invalid("is out of range", "write a percentage from 0 to 100");
    }
    if ((weight < 0 && weight != -1) || weight > HEAVIEST) {
      throw setting.invalid("is out of range", "write a weight from 0w to 10000w");
    }
    minimum = vector.value(Resources.MEMORY) < 0 ? null : vector;
    fraction = percent / 100;
    minimumAmounts = vector.amounts();
  }

  private void setMaximum(Setting setting, CapacityVector vector, String label) {
    float percent = vector.scalar(Unit.PERCENT, 100);
    if (vector.uses(Unit.WEIGHT)) {
      throw setting.invalid(
          "is a weight, which a maximum cannot be", "write a percentage or amounts");
    }
    // Hadoop allows -1 and more than 100 for the default partition only.
    if (label.isEmpty() && percent == -1) {
      return;
    }
    if (percent < 0 || Float.isInfinite(percent) || (percent > 100 && !label.isEmpty())) {
      throw setting.invalid("is out of range", "write a percentage from 0 to 100");
    }
    maximum = vector;
    maximumFraction = percent / 100;
    maximumAmounts = vector.amounts();
  }
}
