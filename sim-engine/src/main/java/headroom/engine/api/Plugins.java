package headroom.engine.api;

import headroom.engine.input.Setting;
import headroom.engine.input.Spelling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;

/** Finds implementations, built in or not, through {@link ServiceLoader}. */
public record Plugins(ClassLoader loader) {
  /** Returns what Headroom's own class path holds. */
  public static Plugins builtIn() {
    return new Plugins(Plugins.class.getClassLoader());
  }

  /** Returns a new instance of every implementation, in order of name. */
  public <T extends Named> List<T> all(Class<T> type) {
    List<T> found = new ArrayList<>();
    ServiceLoader.load(type, loader).forEach(found::add);
    found.sort(Comparator.comparing(Named::name));
    return found;
  }

  /** Returns the implementation that a setting names. */
  public <T extends Named> T named(Class<T> type, Setting choice) {
    List<String> names = new ArrayList<>();
    for (T candidate : all(type)) {
      if (candidate.name().equalsIgnoreCase(choice.value().strip())) {
        return candidate;
      }
      names.add(candidate.name());
    }
    throw choice.invalid("is not known", Spelling.suggest(choice.value(), names));
  }
}
