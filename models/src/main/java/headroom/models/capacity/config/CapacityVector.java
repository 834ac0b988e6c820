package headroom.models.capacity.config;

import headroom.engine.input.Setting;
import headroom.engine.input.Warnings;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.resources.Resources;
import headroom.models.yarn.syntax.ResourceUnits;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A capacity for each resource type, as it is written: {@code 40}, {@code 2w} or a list. */
final class CapacityVector {
  /** In the order in which they are served. */
  enum Unit {
    AMOUNT,
    PERCENT,
    WEIGHT
  }

  private static final Pattern ENTRY =
      Pattern.compile("([\\w./-]+)=(\\d{1,15}(?:\\.\\d*)?|\\.\\d+)([A-Za-z%]*)");
  private static final String FORMS =
      "write a percentage (40), a weight (2w) or amounts ([memory=64Gi,vcores=16])";

  private final Unit[] units;
  private final double[] values;
  private final boolean list;

  private CapacityVector(int types, Unit unit, double value, boolean list) {
    units = new Unit[types];
    values = new double[types];
    Arrays.fill(units, unit);
    Arrays.fill(values, value);
    this.list = list;
  }

  static CapacityVector uniform(int types, Unit unit, double value) {
    return new CapacityVector(types, unit, value, false);
  }

  static CapacityVector parse(Setting setting, ResourceTypes types, Warnings warnings) {
    String text = setting.value().replaceAll("\\s", "");
    if (text.startsWith("[") && text.endsWith("]")) {
      CapacityVector vector = new CapacityVector(types.count(), Unit.AMOUNT, 0, true);
      for (String entry : text.substring(1, text.length() - 1).split(",", -1)) {
        if (!entry.isEmpty()) {
          vector.put(entry, setting, types, warnings);
        }
      }
      return vector;
    }
    boolean weight = text.endsWith("w");
    try {
      float value =
          new BigDecimal(weight ? text.substring(0, text.length() - 1) : text).floatValue();
      return uniform(types.count(), weight ? Unit.WEIGHT : Unit.PERCENT, value);
    } catch (NumberFormatException e) {
      throw setting.invalid("is not a capacity", FORMS);
    }
  }

  Unit unit(int type) {
    return units[type];
  }

  double value(int type) {
    return values[type];
  }

  boolean isList() {
    return list;
  }

  boolean uses(Unit unit) {
    return Arrays.asList(units).contains(unit);
  }

  boolean isAmounts() {
    return !uses(Unit.PERCENT) && !uses(Unit.WEIGHT);
  }

  /** Returns the one number that is written in this unit, if that is the form. */
  float scalar(Unit unit, float otherwise) {
    return !list && units[0] == unit ? (float) values[0] : otherwise;
  }

  /** Returns the amounts. Without memory, Hadoop takes a list as not set. */
  Resources amounts() {
    boolean set =
        !uses(Unit.PERCENT)
            && units[Resources.MEMORY] == Unit.AMOUNT
            && values[Resources.MEMORY] >= 1;
    return Resources.generate(
        units.length, type -> set && units[type] == Unit.AMOUNT ? (long) values[type] : 0);
  }

  private void put(String entry, Setting setting, ResourceTypes types, Warnings warnings) {
    Matcher parts = ENTRY.matcher(entry);
    if (!parts.matches()) {
      throw setting.invalid("has the entry '" + entry + "', which is not NAME=AMOUNT", FORMS);
    }
    int type =
        parts.group(1).equals("memory") ? Resources.MEMORY : types.names().indexOf(parts.group(1));
    if (type < 0) {
      warnings.add(
          setting.location(),
          setting.name()
              + " names the resource '"
              + parts.group(1)
              + "', which yarn.resource-types does not declare; like Hadoop, Headroom ignores it");
      return;
    }
    String suffix = parts.group(3);
    units[type] =
        switch (suffix) {
          case "%" -> Unit.PERCENT;
          case "w" -> Unit.WEIGHT;
          default -> Unit.AMOUNT;
        };
    double number = Double.parseDouble(parts.group(2));
    values[type] =
        units[type] != Unit.AMOUNT || suffix.isEmpty()
            ? number
            : inMebis((long) number, suffix, setting);
  }

  /** Hadoop converts every resource that has a unit to Mi. */
  private static double inMebis(long amount, String unit, Setting setting) {
    if (!ResourceUnits.isKnown(unit)) {
      throw setting.invalid(
          "has the unit '" + unit + "', which Hadoop does not know",
          "use Mi, Gi or Ti, or no unit for MiB");
    }
    return ResourceUnits.convert(amount, unit, ResourceUnits.MEBI).doubleValue();
  }
}
