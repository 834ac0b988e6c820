package headroom.reports.html;

import headroom.reports.chart.Color;
import headroom.reports.format.Moments;
import headroom.reports.format.Words;
import headroom.reports.page.Page;
import headroom.reports.page.Timeline;
import headroom.reports.page.Timeline.Lane;
import headroom.reports.series.AppActivity;
import headroom.reports.series.AppActivity.Spans;
import headroom.reports.series.AppRanking.AppRow;
import headroom.reports.stats.AppOutcome;
import headroom.reports.tables.ResultTable;
import headroom.reports.tables.RunFolder;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The lives of the worst-served applications: their waits by cause, and containers by stage. */
final class AppTimelines {

  private static final int MOST_APPS = 10;
  private static final int TICKS = 5;

  /** Dates are given to the minute, so they would repeat along a shorter life. */
  private static final long SHORTEST_DATED_MS = (TICKS - 1) * 60_000L;

  private AppTimelines() {}

  static void addTo(Page page, RunFolder run, List<AppRow> worstFirst) {
    List<Timeline> timelines =
        AppActivity.read(run, worstFirst.stream().limit(MOST_APPS).toList()).stream()
            .map(activity -> timeline(activity, run.summary().origin()))
            .filter(timeline -> !timeline.lanes().isEmpty())
            .toList();
    if (timelines.isEmpty()) {
      return;
    }
    page.heading("Where their time went")
        .note(
            (run.has(ResultTable.WAIT_SPANS)
                    ? "A lane for each cause shows when the application had an unmet request. "
                    : "These results do not say when an application waited; run again to see that. ")
                + (run.has(ResultTable.CONTAINERS)
                    ? "A lane for each stage shows the containers that it held, at full height when it held most."
                    : "Stages are missing, because the run left out containers.csv."))
        .timelines(timelines);
  }

  private static Timeline timeline(AppActivity activity, Optional<ZonedDateTime> origin) {
    List<Lane> lanes = new ArrayList<>();
    activity.waits.forEach(
        (cause, spans) ->
            lanes.add(
                new Lane(
                    CauseCharts.words(cause),
                    "waited " + Words.duration(spans.totalMs()),
                    CauseCharts.color(cause),
                    spans.meanCounts())));
    activity.stages.forEach((name, spans) -> lanes.add(stage(name, spans)));
    AppOutcome app = activity.app.outcome();
    String note =
        "Submitted by %s to %s at %s; %s after %s.%s"
            .formatted(
                app.user(),
                app.queue(),
                Moments.of(origin, activity.startMs),
                (Double.isNaN(activity.app.finishMs()) ? "still " : "") + app.state().label(),
                Words.duration(activity.lengthMs),
                activity.app.contentionMs() > 0
                    ? " It lost "
                        + Words.duration((double) activity.app.contentionMs())
                        + " for want of CPU."
                    : "");
    List<String> ticks =
        IntStream.range(0, TICKS)
            .mapToObj(tick -> label(activity, origin, activity.lengthMs * tick / (TICKS - 1)))
            .toList();
    return new Timeline(app.id(), note, activity.app.subject(), lanes, ticks);
  }

  private static String label(AppActivity activity, Optional<ZonedDateTime> origin, double ageMs) {
    if (origin.isPresent() && (ageMs == 0 || activity.lengthMs >= SHORTEST_DATED_MS)) {
      return Moments.of(origin, activity.startMs + ageMs);
    }
    return ageMs == 0 ? "submitted" : "+" + Words.duration(ageMs);
  }

  private static Lane stage(String name, Spans containers) {
    double[] held = containers.meanCounts();
    double most = Math.max(1, Arrays.stream(held).max().orElse(0));
    return new Lane(
        "Stage " + name,
        Words.count(containers.count(), "container")
            + " over "
            + Words.duration(containers.lastMs() - containers.firstMs())
            + (containers.interrupted() > 0
                ? ", " + Words.number((double) containers.interrupted()) + " preempted or lost"
                : ""),
        Color.TEAL,
        Arrays.stream(held).map(count -> count / most).toArray());
  }
}
