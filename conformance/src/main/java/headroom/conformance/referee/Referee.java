package headroom.conformance.referee;

import headroom.conformance.referee.input.Setup;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Runs scenarios on the real schedulers of the release that each names, one at a time. Hadoop fixes
 * the resource types in static objects, so each set of types gets a copy of Hadoop of its own.
 */
public final class Referee {
  /** Which heartbeats are delivered. Both ways give the same tables. */
  public enum Heartbeats {
    ALL,
    SKIP_IDLE
  }

  /**
   * What a run did.
   *
   * @param loopNanos the wall time of the simulation, without start-up, parsing and writing
   */
  public record Run(long endMs, int containers, long loopNanos) {}

  /** The side of the referee that lives inside a {@link PatchingLoader}. */
  public interface Hadoop {
    String version();

    /** Returns the settings that define a scenario's resource types; empty if there are none. */
    String resourceTypes(Path scenario) throws IOException;

    Run run(Path scenario, Path out, Heartbeats heartbeats) throws IOException;
  }

  private interface Call<T> {
    T on(Hadoop hadoop) throws IOException;
  }

  private record Copy(RealRelease release, String resourceTypes) {}

  private static final Map<Copy, Hadoop> COPIES = new HashMap<>();

  static {
    avoidDns();
  }

  private Referee() {}

  /** With a hosts file the JVM never asks DNS, and this one holds no name. */
  static void avoidDns() {
    System.getProperties().putIfAbsent("jdk.net.hosts.file", "");
  }

  /** Runs a scenario and writes the four tables into {@code out}. */
  public static synchronized Run run(Path scenario, Path out, Heartbeats heartbeats)
      throws IOException {
    RealRelease release = RealRelease.named(Setup.read(scenario).hadoop());
    String types = inside(new Copy(release, ""), hadoop -> hadoop.resourceTypes(scenario));
    return inside(new Copy(release, types), hadoop -> hadoop.run(scenario, out, heartbeats));
  }

  private static <T> T inside(Copy copy, Call<T> call) throws IOException {
    Hadoop hadoop =
        COPIES.computeIfAbsent(copy, unused -> new PatchingLoader(copy.release).newHadoop());
    Thread thread = Thread.currentThread();
    ClassLoader home = thread.getContextClassLoader();
    thread.setContextClassLoader(hadoop.getClass().getClassLoader());
    try {
      if (!hadoop.version().equals(copy.release.version)) {
        throw new IllegalStateException(
            "loaded Hadoop " + hadoop.version() + " for " + copy.release);
      }
      return call.on(hadoop);
    } finally {
      thread.setContextClassLoader(home);
    }
  }
}
