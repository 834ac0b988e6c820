package headroom.traces.io;

import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Units;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.spec.Size;
import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the numbers of scenarios and workloads, within {@link InputLimits}. */
public final class Amounts {
  private Amounts() {}

  /** Reads a time with its unit. */
  public static long timeMs(Setting time) {
    long ms = Units.parseMs(time);
    if (ms > InputLimits.TIME_MS) {
      throw time.invalid(
          "is beyond the limit of twenty years", "count time from the start of the workload");
    }
    return ms;
  }

  /** Reads a time that must not be 0. */
  public static long positiveMs(Setting time) {
    long ms = timeMs(time);
    if (ms == 0) {
      throw time.invalid("is too short", "write 1ms or more");
    }
    return ms;
  }

  /** Reads memory; a bare number is MiB. */
  public static long memoryMb(Setting memory) {
    long mb = Units.parseMb(memory);
    if (mb > InputLimits.MEMORY_MB) {
      throw memory.invalid(
          "is beyond the limit of " + Units.formatMb(InputLimits.MEMORY_MB),
          "a bare number is MiB, not bytes; write a unit, as in 64GiB");
    }
    return mb;
  }

  /** Reads cores or another resource in thousandths. */
  public static long thousandths(Setting amount, long most) {
    return Math.round(number(amount, 0, most) * Size.MILLI);
  }

  /** Reads a whole number within bounds; {@code 4.0} is one. */
  public static long whole(Setting count, long least, long most) {
    double number = number(count, least, most);
    if (number != Math.rint(number)) {
      throw count.invalid("is not a whole number", "leave out the fraction");
    }
    return (long) number;
  }

  /** Reads a number within bounds. */
  public static double number(Setting amount, long least, long most) {
    double number = amount.asDouble();
    if (number < least || number > most) {
      String range =
          Units.formatNumber((double) least) + " to " + Units.formatNumber((double) most);
      throw amount.invalid("is out of range", "write a number from " + range);
    }
    return number;
  }

  /** Returns thousandths as a plain number: "2", "0.25". */
  public static String formatThousandths(long amount) {
    return amount % Size.MILLI == 0
        ? Long.toString(amount / Size.MILLI)
        : BigDecimal.valueOf(amount, 3).stripTrailingZeros().toPlainString();
  }

  /** Reads a mapping's {@code memory}, {@code vcores} and {@code resources}. */
  public static Size size(YamlMapping mapping) {
    return new Size(
        memoryMb(mapping.get("memory")),
        thousandths(mapping.get("vcores"), InputLimits.VCORES),
        resources(mapping));
  }

  /** Reads a node's {@code cores} in thousandths. It need not have any. */
  public static @Nullable Long milliCores(YamlMapping node) {
    return node.find("cores").map(Amounts::milliCores).orElse(null);
  }

  /** Reads a number of real cores in thousandths. */
  public static long milliCores(Setting cores) {
    long milliCores = thousandths(cores, InputLimits.VCORES);
    if (milliCores == 0) {
      throw cores.invalid(
          "is too few for a task to run", "write the node's real cores, such as 16");
    }
    return milliCores;
  }

  /** Reads a mapping's {@code resources} in thousandths. */
  public static Map<String, Long> resources(YamlMapping mapping) {
    Map<String, Long> others = new TreeMap<>();
    for (SettingTree entry : mapping.entries("resources")) {
      putResource(others, YamlMapping.scalar(entry));
    }
    return others;
  }

  /** Adds one entry of {@code resources}. */
  public static void putResource(Map<String, Long> milliOthers, Setting amount) {
    if (amount.name().equals(ResourceTypes.MEMORY) || amount.name().equals(ResourceTypes.VCORES)) {
      throw amount.invalid(
          "does not belong under resources", "set memory and vcores by their own keys");
    }
    milliOthers.put(amount.name(), thousandths(amount, InputLimits.RESOURCE_AMOUNT));
    InputLimits.check(
        milliOthers.size(), InputLimits.RESOURCE_TYPES, "resource types", amount.location());
  }

  /** Reads the part of its time in which a task computes. */
  public static double cpuShare(Setting share) {
    if (share.asDouble() < 0 || share.asDouble() > 1) {
      throw share.invalid(
          "is not from 0 to 1", "write the part of its time in which a task computes, such as 0.6");
    }
    return share.asDouble();
  }
}
