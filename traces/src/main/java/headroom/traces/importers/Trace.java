package headroom.traces.importers;

import headroom.engine.api.Api;
import headroom.engine.input.Setting;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Size;
import java.math.BigInteger;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** What a reader fills: the applications, and counts of what it read, dropped and assumed. */
@Api
public final class Trace {
  private final ImportOptions options;
  private final Consumer<AppSpec> sink;
  private final ImportTotals totals;
  private final Map<String, String> formatById = new HashMap<>();
  private final Map<String, Integer> repeatsById = new HashMap<>();
  private final MasterSpec assumedMaster;
  private final SkippedFiles skipped = new SkippedFiles();
  final OwnLogs ownLogs = new OwnLogs();
  private String format = "";
  private Predicate<AppSpec> isSplit = app -> false;

  /** Whether this format's applications wait for the ResourceManager's records of them. */
  private boolean holdsBack;

  private boolean isResourceManager;

  /**
   * What the REST reader has assumed and noted of the application that it adds next. That is void
   * if the application's own log replaces the estimate.
   */
  private final List<Runnable> aboutEstimate = new ArrayList<>();

  Trace(ImportOptions options, ImportTotals totals, Consumer<AppSpec> sink) {
    this.options = options;
    this.totals = totals;
    this.sink = sink;
    assumedMaster = new MasterSpec(Size.of(AssumedSizes.masterMb(options), 1), null, 0);
  }

  public ImportOptions options() {
    return options;
  }

  /** Adds an application. One without an id is "job", and one whose id is taken gets a suffix. */
  public void add(AppSpec app) {
    ImportLimits.check(app);
    LaunchTimes launches = ownLogs.takeLaunches();
    if (isSplit.test(app)) {
      drop("applications of which a damaged file may hold a part");
      return;
    }
    AppSpec named = withFreeId(isResourceManager ? completed(app, launches) : app);
    if (holdsBack) {
      ownLogs.hold(named);
    } else {
      sink.accept(named);
    }
  }

  /** Returns the ResourceManager's record with whatever the application's own log adds. */
  private AppSpec completed(AppSpec app, LaunchTimes launches) {
    OwnLogs.HeldApp held = ownLogs.take(app.id());
    if (held == null) {
      reportEstimate();
      return app;
    }
    AppSpec own = held.packed().unpack();
    formatById.remove(own.id());
    List<Runnable> remarks = List.copyOf(aboutEstimate);
    aboutEstimate.clear();
    AppSpec merged = AppMerger.merge(app, launches, own, held.driver(), this);
    if (ImportMark.ESTIMATED_SHAPE.isOn(merged) || merged.stages().isEmpty()) {
      aboutEstimate.addAll(remarks);
    }
    reportEstimate();
    return merged;
  }

  private AppSpec withFreeId(AppSpec app) {
    int count = formatById.size() + 1;
    ImportLimits.check(
        count, ImportLimits.APPLICATIONS, "the number of applications", app.location());
    String stem = app.id().isEmpty() ? "job" : app.id();
    String id = stem;
    while (formatById.putIfAbsent(id, format) != null) {
      id = stem + "~" + (repeatsById.merge(stem, 1, Integer::sum) + 1);
    }
    if (!id.equals(stem)) {
      assume("applications whose id was taken got a suffix such as ~2");
    }
    return app.resubmitted(id, app.submitMs(), app.queue());
  }

  /**
   * Returns whether a more detailed format has already given this YARN application or MapReduce
   * job, and if so counts it as dropped. The ResourceManager's record of one that only Spark or
   * MapReduce has given is still wanted: {@link #add} merges the two.
   */
  public boolean dropIfKnown(String id) {
    if (isResourceManager && ownLogs.has(id)) {
      return false;
    }
    String otherId =
        id.startsWith("job_")
            ? id.replace("job_", "application_")
            : id.replace("application_", "job_");
    String known = formatById.getOrDefault(id, formatById.get(otherId));
    if (known == null || known.equals(format)) {
      return false;
    }
    drop(
        "applications of the %s files that the %s files give in more detail"
            .formatted(format, known));
    return true;
  }

  /** Counts a file that is left out, and names it. The text follows the count: "empty logs". */
  public void dropFile(TraceFile file, String what, String remedy) {
    skipped.add(file.at(0), what, remedy);
  }

  /** Counts one thing that is left out. The text follows the count: "jobs without a run time". */
  public void drop(String what) {
    totals.dropped.merge(what, 1L, Long::sum);
  }

  /** Counts one case of an assumption. The text follows the count: "jobs got 1 vcore". */
  public void assume(String what) {
    remark(() -> totals.assumed.merge(what, 1L, Long::sum));
  }

  /** Sets the zone in which results give dates, where the input shows its own. */
  public void showDatesIn(ZoneId zone) {
    totals.zone = zone;
  }

  /** Notes the version that the cluster last reported, and where. */
  public void ranOnHadoop(Setting version) {
    totals.hadoop = version;
  }

  /** Tells the user something once, such as a limit of the format. */
  public void note(String sentence) {
    remark(() -> totals.notes.add(sentence));
  }

  private void remark(Runnable addToReport) {
    if (format.equals("rest")) {
      aboutEstimate.add(addToReport);
    } else {
      addToReport.run();
    }
  }

  private void reportEstimate() {
    aboutEstimate.forEach(Runnable::run);
    aboutEstimate.clear();
  }

  /** Adds to a total of the input, before any mapping, under a name such as {@code task_ms}. */
  public void total(String name, long amount) {
    totals.totals.merge(name, BigInteger.valueOf(amount), BigInteger::add);
  }

  /** Adds to the resource-seconds that the input records, whether or not they are kept. */
  public void used(double mbSeconds, double vcoreSeconds) {
    used(new ResourceSeconds(mbSeconds, vcoreSeconds));
  }

  /** Adds the resource-seconds of containers of one size that ran this long in all. */
  public void used(Size size, double totalMs) {
    used(ResourceSeconds.of(size, totalMs));
  }

  private void used(ResourceSeconds amount) {
    if (holdsBack) {
      ownLogs.usedByNext(amount);
    } else {
      totals.read = totals.read.plus(amount);
    }
  }

  /** Returns the master for a format that records none, and counts the assumption. */
  public MasterSpec assumedMaster() {
    long mb = assumedMaster.size().memoryMb();
    assume("applications got a master of " + mb + " MiB and 1 vcore (--am-memory)");
    return assumedMaster;
  }

  boolean isEmpty() {
    return formatById.isEmpty();
  }

  /**
   * Prepares for a reader.
   *
   * @param merges whether the import has any records of a ResourceManager
   * @param isSplit tells the applications that a damaged file has left incomplete
   */
  void startFormat(TraceReader reader, boolean merges, Predicate<AppSpec> isSplit) {
    format = reader.name();
    ownLogs.areMerged = merges;
    holdsBack = merges && OwnLogs.isOwnLog(reader);
    isResourceManager = OwnLogs.isResourceManager(reader);
    this.isSplit = isSplit;
  }

  /** Adds what was held back and that no ResourceManager knew, once all readers are done. */
  void finish() {
    reportEstimate();
    totals.read = totals.read.plus(ownLogs.release(sink));
    skipped.countIn(totals.dropped);
  }
}
