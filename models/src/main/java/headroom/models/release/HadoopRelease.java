package headroom.models.release;

import headroom.engine.input.Setting;
import headroom.engine.spec.Scenario;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A release of Apache Hadoop.
 *
 * @param patch {@link #LATEST} for a name such as 3.3, which means the last release of that line
 */
public record HadoopRelease(int major, int minor, int patch) implements Comparable<HadoopRelease> {
  /** The scenario's key. */
  public static final String KEY = "hadoop";

  private static final int LATEST = Integer.MAX_VALUE;

  /** What a scenario means that names no release. */
  public static final HadoopRelease DEFAULT = new HadoopRelease(3, 5, LATEST);

  /** Whatever follows the third number is a vendor's. */
  private static final Pattern NAME =
      Pattern.compile("(\\d{1,3})\\.(\\d{1,3})(?:\\.x|\\.(\\d{1,3})(?:[-.+_][\\w.+-]*)?)?");

  /** Cloudera's CDP 7 calls itself 3.1.1.7.x, and has the scheduler settings of 3.4. */
  private static final String CDP_7 = "3.1.1.7.";

  private static final Comparator<HadoopRelease> BY_LINE =
      Comparator.comparingInt(HadoopRelease::major).thenComparingInt(HadoopRelease::minor);

  /** Returns the release that a scenario names, or else the default. */
  public static HadoopRelease of(Scenario scenario) {
    return scenario.options().find(KEY).map(HadoopRelease::parse).orElse(DEFAULT);
  }

  /** Reads a name such as {@code 3.4}, {@code 3.3.6} or {@code 3.3.6-amzn-5}. */
  public static HadoopRelease parse(Setting name) {
    String text = name.value().strip();
    if (!NAME.matcher(text).matches()) {
      throw name.invalid(
          "is not a release of Hadoop",
          "write what 'hadoop version' prints, such as 3.3.6, or a line such as 3.4");
    }
    HadoopRelease release = named(text.startsWith(CDP_7) ? "3.4" : text);
    if (release.major < 2 || release.major > DEFAULT.major) {
      throw name.invalid(
          "is not a release of Hadoop 2 or 3",
          "write what 'hadoop version' prints, such as 3.3.6, and not the distribution's number");
    }
    return release;
  }

  /** Returns a release whose name is known to be right. */
  public static HadoopRelease named(String name) {
    Matcher parts = NAME.matcher(name);
    if (!parts.matches()) {
      throw new IllegalArgumentException(name);
    }
    return new HadoopRelease(
        Integer.parseInt(parts.group(1)),
        Integer.parseInt(parts.group(2)),
        parts.group(3) == null ? LATEST : Integer.parseInt(parts.group(3)));
  }

  /** Returns whether this release decides by a rule. */
  public boolean follows(ReleaseRule rule) {
    return compareTo(rule.since) >= 0 || compareTo(rule.brokenIn) < 0;
  }

  /** A setting is in the releases that brought it, their later patches, and every later line. */
  public boolean has(ReleaseSetting setting) {
    List<HadoopRelease> firsts = setting.since;
    return firsts.stream().allMatch(first -> BY_LINE.compare(this, first) > 0)
        || firsts.stream()
            .anyMatch(first -> BY_LINE.compare(this, first) == 0 && patch >= first.patch);
  }

  /** Returns the last release of its line. */
  public HadoopRelease line() {
    return new HadoopRelease(major, minor, LATEST);
  }

  @Override
  public int compareTo(HadoopRelease other) {
    return BY_LINE.thenComparingInt(HadoopRelease::patch).compare(this, other);
  }

  @Override
  public String toString() {
    return major + "." + minor + (patch == LATEST ? "" : "." + patch);
  }
}
