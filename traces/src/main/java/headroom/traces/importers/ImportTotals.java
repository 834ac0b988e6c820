package headroom.traces.importers;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.SparkContainers;
import headroom.engine.input.Setting;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.CriticalPath;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import java.math.BigInteger;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What an import has read, dropped, assumed and written so far. Its report is made of these. */
final class ImportTotals {
  final SortedMap<String, Integer> filesByFormat = new TreeMap<>();
  final Map<String, BigInteger> totals = new LinkedHashMap<>();
  final SortedMap<String, Long> dropped = new TreeMap<>();
  final SortedMap<String, Long> assumed = new TreeMap<>();
  final Set<String> notes = new LinkedHashSet<>();
  ResourceSeconds read = ResourceSeconds.NONE;

  private final SortedMap<String, Long> queues = new TreeMap<>();
  private final SortedSet<String> resources = new TreeSet<>();
  private final SortedSet<String> labels = new TreeSet<>();
  private ResourceSeconds inTasks = ResourceSeconds.NONE;
  private ResourceSeconds inMasters = ResourceSeconds.NONE;
  private long applications;
  private long tasks;
  @Nullable ZoneId zone;
  @Nullable Setting hadoop;
  private long spanMs;
  private long largestMb;
  private long largestMilliVcores;

  /** Counts an application as it is written. */
  void written(AppSpec app) {
    applications++;
    spanMs = app.submitMs();
    queues.merge(app.queue(), 1L, Long::sum);
    if (SparkContainers.hasExecutors(app)) {
      requested(new SparkContainers(AppConf.of(app)).executor(), null);
    }
    for (StageSpec stage : app.stages()) {
      int count = stage.durations().count();
      if (count > 0) {
        tasks += count;
        inTasks =
            inTasks.plus(ResourceSeconds.of(stage.size(), (double) stage.durations().totalMs()));
        requested(stage.size(), stage.label());
      }
    }
    // The master stays this long if no request ever waits.
    long stayMs = Math.max(app.master().minDurationMs(), CriticalPath.lengthMs(app.stages()));
    inMasters = inMasters.plus(ResourceSeconds.of(app.master().size(), (double) stayMs));
    requested(app.master().size(), app.master().label());
  }

  ImportReport report(long originMs) {
    return new ImportReport(
        filesByFormat,
        applications,
        tasks,
        originMs,
        spanMs,
        queues,
        largestMb,
        largestMilliVcores / Size.MILLI,
        resources,
        labels,
        totals,
        read,
        inTasks,
        inMasters,
        dropped,
        assumed,
        List.copyOf(notes),
        hadoop);
  }

  private void requested(Size size, @Nullable String label) {
    largestMb = Math.max(largestMb, size.memoryMb());
    largestMilliVcores = Math.max(largestMilliVcores, size.milliVcores());
    resources.addAll(size.milliOthers().keySet());
    if (label != null && !label.isEmpty()) {
      labels.add(label);
    }
  }
}
