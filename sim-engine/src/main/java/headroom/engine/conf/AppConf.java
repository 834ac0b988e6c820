package headroom.engine.conf;

import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.input.Spelling;
import headroom.engine.input.Units;
import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.Size;
import headroom.engine.waits.Source;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One application's properties: its own, over any defaults of the scenario. */
public final class AppConf {
  /** Stands for a count without a bound. */
  public static final int UNBOUNDED = Integer.MAX_VALUE;

  /** Stands for a timeout that never ends. A time can still be added to it. */
  public static final long FOREVER_MS = 100 * 365 * 86_400_000L;

  private static final long MIB = 1 << 20;
  private static final int LARGEST_COUNT = 1_000_000_000;
  private static final Pattern MEMORY = Pattern.compile("(\\d{1,10})\\s*(?:([kmgt])i?b?)?");
  private static final Pattern NUMBER = Pattern.compile("-?[\\d.]+(?:[eE][-+]?\\d+)?");

  private final Settings own;
  private final Settings defaults;

  public AppConf(Settings own, Settings defaults) {
    this.own = own;
    this.defaults = defaults;
  }

  public static AppConf of(AppSpec app) {
    return of(app.conf(), app.location());
  }

  public static AppConf of(Map<String, String> conf, Location location) {
    return new AppConf(settings(conf, location), Settings.NONE);
  }

  /** Returns properties that all come from one line. */
  public static Settings settings(Map<String, String> conf, Location location) {
    return conf.isEmpty()
        ? Settings.NONE
        : Settings.of(
            conf.entrySet().stream()
                .map(entry -> new Setting(entry.getKey(), entry.getValue(), location))
                .toList());
  }

  /** Warns once of each property that is not modelled. */
  public static void warnOfUnknownKeys(Settings conf, Warnings warnings) {
    for (Setting setting : conf.all()) {
      String key = setting.name();
      if (!ConfKey.isModelled(key) && !ImportMark.isKey(key)) {
        String meant =
            Spelling.nearest(key, ConfKey.PROPERTIES)
                .map(near -> "; did you mean '" + near + "'?")
                .orElse("");
        warnings.add(setting.location(), "the conf key '" + key + "' is not modelled" + meant);
      }
    }
  }

  /** Returns where a property was set, or else its default. */
  public Source source(ConfKey key) {
    return find(key).map(Source::of).orElse(new Source(key.property(), key.whenUnset(), null));
  }

  /** Returns whether the application sets it itself, so that no default reaches it. */
  public boolean isOwn(ConfKey key) {
    return own.find(key.property()).isPresent();
  }

  public Optional<Setting> find(ConfKey key) {
    return own.find(key.property()).or(() -> defaults.find(key.property()));
  }

  /** Returns the properties whose names begin with a prefix, in order of name. */
  public List<Setting> startingWith(String prefix) {
    return Settings.of(defaults.startingWith(prefix)).with(own.startingWith(prefix)).all();
  }

  public boolean flag(ConfKey key, boolean fallback) {
    return find(key).map(Setting::asBoolean).orElse(fallback);
  }

  /** Returns the choice that a property names in any letter case, or else the first. */
  public String choice(ConfKey key, String... choices) {
    return find(key)
        .map(
            setting ->
                Arrays.stream(choices)
                    .filter(setting.value().strip()::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(
                        () ->
                            setting.invalid("is not known", "use " + String.join(" or ", choices))))
        .orElse(choices[0]);
  }

  public int count(ConfKey key, int least, int fallback) {
    return find(key).map(setting -> count(setting, least)).orElse(fallback);
  }

  public static int count(Setting setting, int least) {
    double count = setting.asDouble();
    if (count < least || count != Math.rint(count)) {
      throw setting.invalid(
          "is not a whole number of at least " + least,
          "write such a number, or leave the property out");
    }
    return count > LARGEST_COUNT ? UNBOUNDED : (int) count;
  }

  /** Returns a size with the MiB and vcores that two properties give. -1 and 0 stand for none. */
  public Size size(ConfKey memoryMb, ConfKey vcores, Size fallback) {
    long mb = count(memoryMb, -1, 0);
    long cores = count(vcores, -1, 0);
    return new Size(
        mb > 0 ? mb : fallback.memoryMb(),
        cores > 0 ? cores * Size.MILLI : fallback.milliVcores(),
        fallback.milliOthers());
  }

  /** Reads a number from 0 up to a bound. */
  public double number(ConfKey key, int most, double fallback) {
    Setting setting = find(key).orElse(null);
    if (setting != null && (setting.asDouble() < 0 || setting.asDouble() > most)) {
      throw setting.invalid(
          "is not from 0 to " + most, "write such a number, or leave the property out");
    }
    return setting == null ? fallback : setting.asDouble();
  }

  /** Reads memory of which a bare number is bytes. One too small to be meant so is MiB. */
  public long bytesAsMb(ConfKey key, long leastMb, long fallbackMb) {
    long bytes = bareNumber(key);
    return bytes >= MIB ? bytes / MIB : memoryMb(key, leastMb, fallbackMb);
  }

  /** Returns a setting that has no unit, and is too small to be meant as bytes. */
  public Optional<Setting> meantAsMb(ConfKey key) {
    return find(key).filter(memory -> bareNumber(key) > 0 && bareNumber(key) < MIB);
  }

  /** Reads memory as Spark does: binary suffixes, MiB without one, and rounded down. */
  public long memoryMb(ConfKey key, long leastMb, long fallbackMb) {
    Setting setting = find(key).orElse(null);
    if (setting == null) {
      return fallbackMb;
    }
    Matcher memory = MEMORY.matcher(setting.value().strip().toLowerCase(Locale.ROOT));
    String unit = memory.matches() ? Objects.requireNonNullElse(memory.group(2), "m") : null;
    long mb =
        unit == null ? -1 : (Long.parseLong(memory.group(1)) << (10 * "kmgt".indexOf(unit))) >> 10;
    if (mb < leastMb) {
      throw setting.invalid(
          "is not an amount of memory of at least " + leastMb + " MiB",
          "write a whole number and k, m, g or t, such as 4g");
    }
    return mb;
  }

  /** Reads a time, of which a bare number is seconds. */
  public long timeoutMs(ConfKey key, long fallbackMs) {
    return find(key).map(time -> notNegativeMs(time, 1000)).orElse(fallbackMs);
  }

  /** Reads a time, of which a bare number is milliseconds. */
  public long intervalMs(ConfKey key, long fallbackMs) {
    return find(key).map(time -> notNegativeMs(time, 1)).orElse(fallbackMs);
  }

  /** Reads a time that may be negative, and of which a bare number is seconds. */
  public long signedMs(ConfKey key, long fallbackMs) {
    return find(key).map(time -> parseMs(time, 1000)).orElse(fallbackMs);
  }

  private long bareNumber(ConfKey key) {
    String text = find(key).map(Setting::value).orElse("").strip();
    return !text.isEmpty() && text.matches("\\d{1,15}") ? Long.parseLong(text) : 0;
  }

  private static long notNegativeMs(Setting time, int bareUnitMs) {
    // Spark's manual gives this word as a default, so people write it.
    long ms =
        time.value().strip().equalsIgnoreCase("infinity") ? FOREVER_MS : parseMs(time, bareUnitMs);
    if (ms < 0) {
      throw time.invalid("is negative", "write a time such as 60s");
    }
    return Math.min(ms, FOREVER_MS);
  }

  /** It rounds away from zero, so that only 0 is 0. */
  private static long parseMs(Setting time, int bareUnitMs) {
    String text = time.value().strip();
    if (NUMBER.matcher(text).matches()) {
      return (long)
          BigDecimal.valueOf(time.asDouble())
              .multiply(BigDecimal.valueOf(bareUnitMs))
              .setScale(0, RoundingMode.UP)
              .doubleValue();
    }
    return text.startsWith("-")
        ? -Units.parseMs(new Setting(time.name(), text.substring(1), time.location()))
        : Units.parseMs(time);
  }
}
