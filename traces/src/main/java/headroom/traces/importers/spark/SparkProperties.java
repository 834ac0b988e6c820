package headroom.traces.importers.spark;

import headroom.engine.input.InputException;
import headroom.engine.input.SettingTree;
import headroom.traces.importers.text.RecordReader;
import headroom.traces.importers.text.TraceRecord;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The properties of an application, read as Spark reads them.
 *
 * @param version such as "3.3.0-amzn-0"; empty if the log does not say, which counts as the latest
 */
record SparkProperties(TraceRecord values, String version) {
  static final String PARALLELISM = "spark.default.parallelism";

  private static final double MIB = 1 << 20;
  private static final String PREFIXES = "bkmgtp";
  private static final String AMOUNT = ".amount";
  private static final Pattern BYTES =
      Pattern.compile("(\\d{1,18}(?:\\.\\d{1,9})?) ?(?:([bkmgtp])i?b?)?");
  private static final Pattern RELEASE = Pattern.compile("(\\d{1,4})\\.(\\d{1,4})");
  private static final Pattern OF_CONTAINER =
      Pattern.compile(
          "spark\\.(yarn\\.|mesos\\.)?(executor|driver|am)\\.(cores|memory(Overhead(Factor)?)?"
              + "|minMemoryOverhead|pyspark\\.memory|resource\\..+\\.amount|nodeLabelExpression)");

  /** The only properties that are read. Others may hold secrets. */
  static final Predicate<String> KEYS =
      RecordReader.keys(
              "spark.master",
              "spark.submit.deployMode",
              "spark.mesos.role",
              "spark.mesos.driver.frameworkId",
              "spark.yarn.queue",
              "spark.yarn.priority",
              "spark.yarn.isPython",
              "spark.yarn.unmanagedAM.enabled",
              "spark.yarn.resourceGpuDeviceName",
              "spark.yarn.resourceFpgaDeviceName",
              "spark.mesos.coarse",
              PARALLELISM,
              "spark.memory.offHeap.enabled",
              "spark.memory.offHeap.size")
          .or(
              key ->
                  key.startsWith("spark.")
                      && (DriverProperties.isCopied(key) || OF_CONTAINER.matcher(key).matches()));

  /** Returns whether the application ran on this release or a later one. */
  boolean since(int major, int minor) {
    Matcher release = RELEASE.matcher(version);
    if (!release.lookingAt()) {
      return true;
    }
    int ownMajor = Integer.parseInt(release.group(1));
    return ownMajor == major ? Integer.parseInt(release.group(2)) >= minor : ownMajor > major;
  }

  boolean masterIs(String prefix) {
    return values.text("spark.master", "yarn").startsWith(prefix);
  }

  boolean isOn(String key) {
    return values.text(key, "").equalsIgnoreCase("true");
  }

  @Nullable String optional(String key) {
    return values.has(key) ? values.text(key, "") : null;
  }

  @Nullable String executorLabel() {
    return optional("spark.yarn.executor.nodeLabelExpression");
  }

  /** Returns whole MiB, which is also the unit of a bare number. */
  double mb(String key, double fallbackMb) {
    return mb(key, MIB, fallbackMb);
  }

  /** Returns whole MiB of a property in which a bare number is bytes. */
  double bytesAsMb(String key, double fallbackMb) {
    return mb(key, 1, fallbackMb);
  }

  /** Returns the values of the properties {@code PREFIX.NAME.amount}, by name. */
  Map<String, String> amounts(String prefix) {
    Map<String, String> amounts = new TreeMap<>();
    for (SettingTree property : values.tree().children()) {
      String key = property.name();
      if (key.startsWith(prefix) && key.endsWith(AMOUNT)) {
        amounts.put(
            key.substring(prefix.length(), key.length() - AMOUNT.length()), values.text(key, "0"));
      }
    }
    return amounts;
  }

  private double mb(String key, double bareUnitBytes, double fallbackMb) {
    if (!values.has(key)) {
      return fallbackMb;
    }
    Matcher amount = BYTES.matcher(values.text(key, "").toLowerCase(Locale.ROOT));
    if (!amount.matches()) {
      throw new InputException(
          values.location(),
          key + " is not an amount of memory",
          "write it as Spark does, such as 4g or 512m");
    }
    String unit = amount.group(2);
    double unitBytes = unit == null ? bareUnitBytes : Math.pow(1024, PREFIXES.indexOf(unit));
    return Math.floor(Double.parseDouble(amount.group(1)) * unitBytes / MIB);
  }
}
