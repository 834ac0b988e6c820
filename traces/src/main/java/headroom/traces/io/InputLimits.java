package headroom.traces.io;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Units;

/** The most that Headroom reads. The table in {@code docs/formats.md} gives the same figures. */
public final class InputLimits {
  /** The newest version of the formats of scenarios and generators' specs. */
  public static final int FORMAT_VERSION = 1;

  public static final int WORKLOAD_VERSION = 2;

  public static final int DOCUMENT_CHARS = 64 << 20;
  public static final int YAML_CHARS = 16 << 20;
  public static final int TEXT_CHARS = 1 << 20;
  public static final int TREE_VALUES = 1_000_000;
  public static final int NESTING = 200;
  public static final int PROPERTIES = 400_000;
  public static final int INCLUDED_FILES = 1000;
  public static final int INCLUDE_NESTING = 20;
  public static final int NODES = 1_000_000;
  public static final int NODE_KINDS = 100_000;
  public static final int RESOURCE_TYPES = 100;
  public static final int APP_CHARS = 16 << 20;
  public static final int APP_STAGES = 100_000;
  public static final int APP_PREDECESSORS = 100_000;
  public static final int APP_TASKS = 10_000_000;
  public static final int APP_LISTED_VALUES = 2_000_000;
  public static final long MEMORY_MB = Integer.MAX_VALUE;
  public static final long VCORES = 1_000_000;
  public static final long RESOURCE_AMOUNT = 1_000_000_000;

  /** Twenty years. */
  public static final long TIME_MS = 20 * 365 * 86_400_000L;

  /** The remedy for input beyond a limit. */
  static final String TOO_LARGE = "check that this is the right file, or make it smaller";

  private InputLimits() {}

  /** Refuses more of something than a limit allows. */
  public static void check(long count, long limit, String what, Location location) {
    if (count > limit) {
      throw exceeded(location, limit, what);
    }
  }

  /** Returns the error for more of something than a limit allows. */
  public static InputException exceeded(Location location, long limit, String what) {
    String most = Units.formatNumber((double) limit);
    return new InputException(
        location, "there are more than " + most + " " + what + ", which is the limit", TOO_LARGE);
  }

  /** Checks the version of a document. Call it before its keys, as a newer one may have more. */
  public static void checkFormatVersion(SettingTree document) {
    document
        .child("format_version")
        .ifPresent(version -> checkFormatVersion(YamlMapping.scalar(version), FORMAT_VERSION));
  }

  /** Refuses a format that a later Headroom wrote. */
  public static void checkFormatVersion(Setting version, int newest) {
    if (version.asLong() > newest) {
      throw version.invalid(
          "is newer than this Headroom, which reads version " + newest, "upgrade Headroom");
    }
    if (version.asLong() < 1) {
      throw version.invalid("is not a version", "write " + newest + ", or leave it out");
    }
  }
}
