package headroom.reports.series;

import headroom.engine.waits.Cause;
import headroom.reports.format.ResultRow;
import headroom.reports.series.AppRanking.AppRow;
import headroom.reports.tables.ResultTable;
import headroom.reports.tables.RunFolder;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** What one application waited for and held, from its submission to its end. */
public final class AppActivity {

  private static final int SLICES = 400;
  private static final int MOST_STAGES = 24;

  /** Stretches of time that belong together: the waits for one cause, or a stage's containers. */
  public final class Spans {
    private final double[] meanCounts = new double[SLICES];
    private long count;
    private long interrupted;
    private double totalMs;
    private double firstMs = Double.POSITIVE_INFINITY;
    private double lastMs;

    private void add(double fromMs, double untilMs) {
      count++;
      totalMs += untilMs - fromMs;
      firstMs = Math.min(firstMs, fromMs);
      lastMs = Math.max(lastMs, untilMs);
      double from = (fromMs - startMs) * SLICES / lengthMs;
      double until = (untilMs - startMs) * SLICES / lengthMs;
      for (int slice = Math.max(0, (int) from); slice < Math.min(SLICES, until); slice++) {
        meanCounts[slice] += Math.min(until, slice + 1) - Math.max(from, slice);
      }
    }

    /** Returns how many lasted, on average, in each equal slice of the application's time. */
    public double[] meanCounts() {
      return meanCounts.clone();
    }

    public long count() {
      return count;
    }

    /** Returns how many containers were preempted or lost. */
    public long interrupted() {
      return interrupted;
    }

    public double totalMs() {
      return totalMs;
    }

    public double firstMs() {
      return firstMs;
    }

    public double lastMs() {
      return lastMs;
    }
  }

  public final AppRow app;
  public final double startMs;
  public final double lengthMs;
  public final Map<Cause, Spans> waits = new EnumMap<>(Cause.class);

  /** In order of their first container. The last stands for all that there is no room for. */
  public final Map<String, Spans> stages = new LinkedHashMap<>();

  private AppActivity(AppRow app, long runEndMs) {
    this.app = app;
    startMs = (double) app.submitMs();
    lengthMs =
        Math.max(1, (Double.isNaN(app.finishMs()) ? (double) runEndMs : app.finishMs()) - startMs);
  }

  /** Reads {@code wait_spans.csv} and {@code containers.csv}, as far as the run has them. */
  public static List<AppActivity> read(RunFolder run, List<AppRow> apps) {
    Map<String, AppActivity> byId = new LinkedHashMap<>();
    apps.forEach(
        app -> byId.putIfAbsent(app.outcome().id(), new AppActivity(app, run.summary().endMs())));
    read(run, ResultTable.WAIT_SPANS, byId, AppActivity::addWait);
    read(run, ResultTable.CONTAINERS, byId, AppActivity::addContainer);
    return List.copyOf(byId.values());
  }

  private static void read(
      RunFolder run,
      ResultTable table,
      Map<String, AppActivity> byId,
      BiConsumer<AppActivity, ResultRow> add) {
    if (run.has(table)) {
      run.forEachRowOf(
          byId.keySet(),
          table,
          row -> {
            AppActivity activity = byId.get(row.text("app"));
            if (activity != null) {
              add.accept(activity, row);
            }
          });
    }
  }

  private void addWait(ResultRow row) {
    waits
        .computeIfAbsent(row.constant(Cause.class, "cause"), unused -> new Spans())
        .add(row.number("from_ms"), row.number("until_ms"));
  }

  private void addContainer(ResultRow row) {
    String name = row.text("stage");
    Spans stage =
        stages.computeIfAbsent(
            stages.size() < MOST_STAGES || stages.containsKey(name) ? name : "later stages",
            unused -> new Spans());
    stage.add(
        row.number("allocated_ms"),
        row.has("finished_ms") ? row.number("finished_ms") : startMs + lengthMs);
    if (List.of("preempted", "lost").contains(row.text("outcome"))) {
      stage.interrupted++;
    }
  }
}
