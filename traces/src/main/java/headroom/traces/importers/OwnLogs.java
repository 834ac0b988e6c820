package headroom.traces.importers;

import headroom.engine.spec.AppSpec;
import headroom.traces.workload.PackedApp;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The applications of Spark's and MapReduce's own logs, held until the ResourceManager's records of
 * them come by. Those are often far more, and so are read later and never held.
 */
public final class OwnLogs {
  private static final Set<String> OWN_FORMATS = Set.of("spark", "jhist", "rumen");
  private static final Set<String> RESOURCE_MANAGER_FORMATS = Set.of("rm-log", "rest");

  /** An application, and what its log adds to 'Read' if the ResourceManager does not count it. */
  record HeldApp(PackedApp packed, ResourceSeconds used, @Nullable DriverTimes driver) {}

  private final Map<String, HeldApp> byApplicationId = new LinkedHashMap<>();
  private ResourceSeconds usedByNext = ResourceSeconds.NONE;
  private @Nullable DriverTimes driverOfNext;
  private LaunchTimes launchesOfNext = LaunchTimes.UNKNOWN;

  boolean areMerged;

  OwnLogs() {}

  /** Returns those of an import. They are not part of {@link Trace}'s API. */
  public static OwnLogs of(Trace trace) {
    return trace.ownLogs;
  }

  /** Tells more of the Spark application that is added next. */
  public void describeNext(DriverTimes driver) {
    driverOfNext = driver;
  }

  /** Tells more of the ResourceManager's record that is added next. */
  public void describeNext(LaunchTimes launches) {
    launchesOfNext = launches;
  }

  /** Returns what was told of the record that is being added, and forgets it. */
  LaunchTimes takeLaunches() {
    LaunchTimes launches = launchesOfNext;
    launchesOfNext = LaunchTimes.UNKNOWN;
    return launches;
  }

  static boolean isOwnLog(TraceReader reader) {
    return OWN_FORMATS.contains(reader.name());
  }

  static boolean isResourceManager(TraceReader reader) {
    return RESOURCE_MANAGER_FORMATS.contains(reader.name());
  }

  /** Returns readers that are in order of rank, with the own logs before the ResourceManager's. */
  static List<TraceReader> readingOrder(Collection<TraceReader> byRank) {
    List<TraceReader> order = new ArrayList<>();
    for (TraceReader reader : byRank) {
      if (isResourceManager(reader)) {
        byRank.stream().filter(OwnLogs::isOwnLog).forEach(order::add);
      }
      order.add(reader);
    }
    return order.stream().distinct().toList();
  }

  /** Counts resource-seconds of the application that is held next. */
  void usedByNext(ResourceSeconds amount) {
    usedByNext = usedByNext.plus(amount);
  }

  void hold(AppSpec app) {
    // A MapReduce job has the numbers of its application.
    String id = app.id().replaceFirst("^job_", "application_");
    byApplicationId.put(
        byApplicationId.containsKey(id) ? "~" + app.id() : id,
        new HeldApp(new PackedApp(app), usedByNext, driverOfNext));
    driverOfNext = null;
    usedByNext = ResourceSeconds.NONE;
  }

  /** Returns whether the import has records of a ResourceManager too. */
  public boolean areMerged() {
    return areMerged;
  }

  public boolean has(String applicationId) {
    return byApplicationId.containsKey(applicationId);
  }

  @Nullable HeldApp take(String applicationId) {
    return byApplicationId.remove(applicationId);
  }

  /** Hands over the applications that were not taken, and returns their resource-seconds. */
  ResourceSeconds release(Consumer<AppSpec> sink) {
    ResourceSeconds used = usedByNext;
    for (HeldApp held : byApplicationId.values()) {
      sink.accept(held.packed().unpack());
      used = used.plus(held.used());
    }
    byApplicationId.clear();
    return used;
  }
}
