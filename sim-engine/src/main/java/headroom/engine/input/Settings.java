package headroom.engine.input;

import headroom.engine.api.Api;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** An immutable set of properties, each of which remembers where it was set. */
@Api
public final class Settings {
  public static final Settings NONE = of(List.of());

  private final NavigableMap<String, Setting> byName = new TreeMap<>();

  /** Names share long beginnings, which makes the tree slow to search. */
  private final Map<String, Setting> hashed = new HashMap<>();

  private Settings() {}

  /** Returns those settings; of two with one name the later wins. */
  public static Settings of(Collection<Setting> settings) {
    Settings result = new Settings();
    settings.forEach(setting -> result.byName.put(setting.name(), setting));
    result.hashed.putAll(result.byName);
    return result;
  }

  /** Returns a copy in which the overrides win. */
  public Settings with(Collection<Setting> overrides) {
    return of(Stream.concat(byName.values().stream(), overrides.stream()).toList());
  }

  public Optional<Setting> find(String name) {
    return Optional.ofNullable(hashed.get(name));
  }

  /** Returns the settings whose names begin with a prefix, in order of name. */
  public List<Setting> startingWith(String prefix) {
    return List.copyOf(byName.subMap(prefix, prefix + Character.MAX_VALUE).values());
  }

  /** Returns all settings, in order of name. */
  public List<Setting> all() {
    return List.copyOf(byName.values());
  }

  public String text(String name, String fallback) {
    return find(name).map(setting -> setting.value().strip()).orElse(fallback);
  }

  public int intValue(String name, int fallback) {
    return find(name).map(Setting::asInt).orElse(fallback);
  }

  public long longValue(String name, long fallback) {
    return find(name).map(Setting::asLong).orElse(fallback);
  }

  public float floatValue(String name, float fallback) {
    return find(name).map(Setting::asFloat).orElse(fallback);
  }

  public boolean flag(String name, boolean fallback) {
    return find(name).map(Setting::asBoolean).orElse(fallback);
  }
}
