package headroom.conformance.referee;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The releases that the referee can run. */
public enum RealRelease {
  /** The one on the class path, which the referee is compiled against. */
  HADOOP_3_5("3.5.0", Map.of()),
  HADOOP_3_4("3.4.3", Map.of(Names.INVALID_REQUEST, Names.MISSPELT_INVALID_REQUEST)),
  HADOOP_3_3(
      "3.3.6",
      Map.of(
          Names.INVALID_REQUEST,
          Names.MISSPELT_INVALID_REQUEST,
          Names.CAPACITY + "AbstractLeafQueue",
          Names.CAPACITY + "LeafQueue"));

  private static final class Names {
    static final String YARN = "org.apache.hadoop.yarn.";
    static final String CAPACITY = YARN + "server.resourcemanager.scheduler.capacity.";
    static final String INVALID_REQUEST =
        YARN + "exceptions.SchedulerInvalidResourceRequestException";
    static final String MISSPELT_INVALID_REQUEST =
        YARN + "exceptions.SchedulerInvalidResoureRequestException";
  }

  public final String version;

  /** Its names for the classes of 3.5 that the referee uses. */
  @SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable.
  final Map<String, String> classNames;

  RealRelease(String version, Map<String, String> classNames) {
    this.version = version;
    this.classNames = classNames;
  }

  /** Takes a version such as 3.3.6, or its line, 3.3. */
  public static RealRelease named(String name) {
    return Arrays.stream(values())
        .filter(release -> (release.version + ".").startsWith(name + "."))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "the referee cannot run Hadoop " + name + ", only " + List.of(values())));
  }

  /** Returns a loader of resources that finds this release's before those of the class path. */
  ClassLoader resources() {
    ClassLoader classPath = new WithoutSiteFiles();
    if (this == HADOOP_3_5) {
      return classPath;
    }
    return new URLClassLoader(jars(), classPath) {
      @Override
      public URL getResource(String name) {
        URL own = findResource(name);
        return own != null ? own : super.getResource(name);
      }
    };
  }

  /** The build copies them there. */
  private URL[] jars() {
    Path folder =
        Path.of(System.getProperty("headroom.home", "."), "conformance/target/hadoop", version);
    List<URL> urls = new ArrayList<>();
    try (DirectoryStream<Path> jars = Files.newDirectoryStream(folder, "*.jar")) {
      for (Path jar : jars) {
        urls.add(jar.toUri().toURL());
      }
    } catch (IOException e) {
      throw new UncheckedIOException("the jars of Hadoop " + version + " are missing", e);
    }
    return urls.toArray(URL[]::new);
  }

  @Override
  public String toString() {
    return version;
  }
}
