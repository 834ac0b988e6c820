package headroom.engine.api;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Spelling;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.jar.JarFile;

/**
 * Finds implementations, built in or not, through {@link ServiceLoader}.
 *
 * @param jars the files that were added to Headroom's own class path
 */
public record Plugins(ClassLoader loader, List<Path> jars) {
  private static final Location FLAG = Location.of("--plugins");

  public Plugins(ClassLoader loader) {
    this(loader, List.of());
  }

  /** Returns what Headroom's own class path holds. */
  public static Plugins builtIn() {
    return new Plugins(Plugins.class.getClassLoader());
  }

  /** Returns what Headroom's own class path and some jars hold. */
  public static Plugins from(List<Path> jars) {
    if (jars.isEmpty()) {
      return builtIn();
    }
    URL[] urls = jars.stream().map(Plugins::checked).toArray(URL[]::new);
    return new Plugins(new URLClassLoader(urls, Plugins.class.getClassLoader()), List.copyOf(jars));
  }

  /** Returns a new instance of every implementation, in order of name. */
  public <T extends Named> List<T> all(Class<T> type) {
    List<T> found = new ArrayList<>();
    try {
      ServiceLoader.load(type, loader).forEach(found::add);
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new InputException(
          FLAG,
          "a plug-in cannot be loaded: " + e.getMessage(),
          "build it for this release and this Java, with a public class and a public constructor"
              + " without parameters");
    }
    found.sort(Comparator.comparing(Named::name));
    return found;
  }

  /** Returns the implementation that a setting names. */
  public <T extends Named> T named(Class<T> type, Setting choice) {
    List<T> known = all(type);
    List<T> matches =
        known.stream()
            .filter(candidate -> candidate.name().equalsIgnoreCase(choice.value().strip()))
            .toList();
    if (matches.isEmpty()) {
      throw choice.invalid(
          "is not known",
          Spelling.suggest(choice.value(), known.stream().map(Named::name).toList()));
    }
    if (matches.size() > 1) {
      throw choice.invalid(
          "names both "
              + matches.get(0).getClass().getName()
              + " and "
              + matches.get(1).getClass().getName(),
          "give each plug-in a name of its own");
    }
    return matches.get(0);
  }

  /** A class loader would pass over a missing or broken jar in silence. */
  private static URL checked(Path jar) {
    try {
      new JarFile(jar.toFile()).close();
      return jar.toUri().toURL();
    } catch (IOException e) {
      throw new InputException(
          Location.of(jar.toString()),
          Files.exists(jar) ? "it is not a jar" : "there is no such file",
          "give --plugins the jar that the plug-in's build made");
    }
  }
}
