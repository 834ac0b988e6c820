package headroom.traces.importers.yarn;

import headroom.engine.conf.SparkContainers;
import headroom.engine.input.Location;
import headroom.engine.input.SettingTree;
import headroom.traces.importers.Apps;
import headroom.traces.importers.text.TraceRecord;
import headroom.traces.io.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a ResourceManager remembers of an application without its containers.
 *
 * @param type such as "SPARK"; empty if the record has none
 * @param launchMs 0 if it was never launched, or if the version does not say
 * @param endMs when it finished, or when it was last seen
 */
record AppTotals(
    String id,
    String type,
    String queue,
    String user,
    long priority,
    @Nullable String masterLabel,
    @Nullable String taskLabel,
    long submitMs,
    long launchMs,
    long endMs,
    boolean finished,
    long mbSeconds,
    long vcoreSeconds,
    long gpuSeconds,
    Location location) {
  private static final Pattern GPU_SECONDS = Pattern.compile("(\\d{1,18}) yarn\\.io/gpu-");

  /**
   * One of a summary's {@code key=value} pairs, in which a backslash protects the next character.
   */
  private static final Pattern FIELD =
      Pattern.compile("\\G([^,=]*+)=?+((?:[^,\\\\]++|\\\\.?+)*+),?+");

  /**
   * Reads the summary line of a finished application, unless it is cut short. Its times are UTC.
   */
  static Optional<AppTotals> ofSummary(String line, Location at) {
    List<SettingTree> pairs = new ArrayList<>();
    for (Matcher pair = FIELD.matcher(line.substring(line.indexOf("appId="))); pair.find(); ) {
      String value = pair.group(2);
      pairs.add(
          Trees.leaf(
              pair.group(1), value.contains("\\") ? value.replaceAll("\\\\(.)", "$1") : value, at));
    }
    TraceRecord fields = new TraceRecord(Trees.branch("", pairs, at));
    if (!fields.has("startTime") || !fields.has("finalStatus")) {
      return Optional.empty();
    }
    Matcher gpu = GPU_SECONDS.matcher(fields.text("resourceSeconds", ""));
    String label = label(fields.text("applicationNodeLabel", ""));
    long startMs = fields.timeMs("startTime");
    long submitMs = fields.timeMs("submitTime", 0);
    return Optional.of(
        new AppTotals(
            fields.text("appId", ""),
            fields.text("applicationType", ""),
            fields.text("queue", Apps.DEFAULT),
            fields.text("user", Apps.DEFAULT),
            0,
            label,
            label,
            submitMs > 0 ? submitMs : startMs,
            fields.timeMs("launchTime", 0),
            fields.timeMs("finishTime"),
            true,
            Math.max(0, fields.whole("memorySeconds", 0)),
            Math.max(0, fields.whole("vcoreSeconds", 0)),
            gpu.find() ? Long.parseLong(gpu.group(1)) : 0,
            at));
  }

  /** Returns when its master started, as far as the record tells. */
  long startMs() {
    return launchMs > 0 ? launchMs : submitMs;
  }

  /** Returns how long its master ran. That holds a vcore, so for any longer time nothing ran. */
  double runSeconds() {
    double recordedSeconds = (double) (endMs - startMs()) / 1000;
    return Math.max(0.001, Math.min(recordedSeconds, Math.max(1.0, (double) vcoreSeconds)));
  }

  double taskVcoreSeconds() {
    return (double) vcoreSeconds - runSeconds();
  }

  /** Returns the label that an expression names, or null for none. */
  static @Nullable String label(String expression) {
    // The web interface writes "<Not set>" and "<DEFAULT_PARTITION>".
    return expression.isEmpty() || expression.startsWith("<") ? null : expression;
  }

  boolean isSpark() {
    return type.equalsIgnoreCase(SparkContainers.FRAMEWORK);
  }
}
