package headroom.reports.html;

import headroom.engine.resources.ResourceTypes;
import headroom.reports.chart.Axis;
import headroom.reports.chart.Color;
import headroom.reports.chart.Style;
import headroom.reports.chart.Subject;
import headroom.reports.format.Words;
import headroom.reports.page.Page;
import headroom.reports.page.TextTable;
import headroom.reports.series.AppDigest;
import headroom.reports.series.RunSeries;
import headroom.reports.series.Tracks;
import headroom.reports.stats.QueuePaths;
import headroom.reports.stats.Summary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The queues and the users: a table of each, and their use against their limits over time. */
final class TenantSections {
  private static final int MOST_ROWS = 1000;
  private static final int MOST_ACCOUNTS = 300;
  private static final Axis MEMORY = Axis.memory("Memory");
  private static final Curve HEADROOM =
      Curve.steps("headroom_mb", "Reported headroom", Color.BLACK);
  private static final Curve USABLE_HEADROOM =
      new Curve("usable_headroom_mb", "Usable headroom", Style.AREA, Color.GREEN);

  private static final List<PanelSet> QUEUE_PANELS =
      List.of(
          new PanelSet(
              "queue-use",
              "Use against guarantee and maximum",
              "Those that waited longest come first. Limits are those of the nodes without a label;"
                  + " use is over all nodes.",
              MEMORY,
              "",
              List.of(
                  Curve.USED,
                  Curve.steps("fair_share_mb", "Fair share", Color.ORANGE),
                  Curve.steps("guarantee_mb", "Guarantee", Color.BLACK),
                  Curve.limit("maximum_mb", "Maximum"))),
          new PanelSet(
              "queue-pending",
              "Pending demand",
              "Memory asked for and not yet allocated.",
              MEMORY,
              "pending_mb",
              List.of(new Curve("pending_mb", "Pending", Style.AREA, Color.ORANGE))),
          new PanelSet(
              "queue-headroom",
              "Headroom",
              "What each queue could still take. Usable headroom leaves out what is free on nodes"
                  + " that no pending request fits.",
              MEMORY,
              "",
              List.of(USABLE_HEADROOM, HEADROOM)),
          new PanelSet(
              "queue-am-limit",
              "Application masters against their limit",
              "At the limit, new applications wait however much is free.",
              MEMORY,
              "am_limit_mb",
              List.of(
                  Curve.used("am_used_mb", "Used by masters"),
                  new Curve("user_am_limit_mb", "Limit for one user", Style.LIMIT, Color.BLACK),
                  Curve.limit("am_limit_mb", "AM limit"))));

  private static final PanelSet VCORE_PANELS =
      new PanelSet(
          "queue-vcores",
          "Requested beside booked vcores",
          "The scheduler does not look at vcores, so what it books says nothing of the load on the"
              + " CPUs.",
          Axis.number("vcores"),
          "requested_vcores",
          List.of(
              Curve.used("used_vcores", "Booked"),
              Curve.steps("requested_vcores", "Requested", Color.VERMILION)));

  private static final List<PanelSet> USER_PANELS =
      List.of(
          new PanelSet(
              "user-limit",
              "Each user's use against the user limit",
              "Up to "
                  + MOST_ACCOUNTS
                  + ", those with the worst-served application first. The limit is drawn while the"
                  + " user has an application in the queue.",
              MEMORY,
              "",
              List.of(Curve.USED, Curve.limit("user_limit_mb", "User limit"))),
          new PanelSet(
              "user-headroom",
              "Headroom reported to each user",
              "",
              MEMORY,
              "headroom_mb",
              List.of(
                  HEADROOM, Curve.steps("usable_headroom_mb", "Usable headroom", Color.GREEN))));

  private TenantSections() {}

  static void addQueues(Page page, Summary summary, RunSeries series, List<String> charted) {
    List<PanelSet> sets = new ArrayList<>(QUEUE_PANELS);
    if (!summary.consideredResources().contains(ResourceTypes.VCORES)
        && summary.cluster().value("peak_requested_vcores")
            > summary.cluster().value("peak_used_vcores")) {
      sets.add(VCORE_PANELS);
    }
    Map<Subject, Tracks> tracks = new LinkedHashMap<>();
    series
        .queues(charted, PanelSet.columns(sets))
        .forEach((queue, its) -> tracks.put(Subject.queue(queue), its));
    page.section("Queues").table(tree(summary, tracks));
    noteCut(page, summary.queues().size(), MOST_ROWS, "queues", "are in this table");
    noteCut(page, summary.queues().size(), charted.size(), "queues", "have charts");
    sets.forEach(set -> set.addTo(page, tracks));
  }

  static void addUsers(Page page, Summary summary, RunSeries series, AppDigest apps) {
    if (summary.users().isEmpty()) {
      return;
    }
    TextTable table = Groups.table("User").foldedAt(10);
    for (String user : Groups.ranked(summary.users(), MOST_ROWS)) {
      table.row(
          Subject.user(user),
          0,
          Groups.cells(Objects.requireNonNull(summary.users().get(user)), user));
    }
    page.section("Users").table(table);
    noteCut(page, summary.users().size(), MOST_ROWS, "users", "are in this table");
    Map<Subject, Tracks> tracks =
        series.users(apps.accounts(MOST_ACCOUNTS), PanelSet.columns(USER_PANELS));
    USER_PANELS.forEach(set -> set.addTo(page, tracks));
  }

  /** A parent never ranks below its children, so cutting the ranking leaves a tree. */
  private static TextTable tree(Summary summary, Map<Subject, Tracks> tracks) {
    List<String> paths = new ArrayList<>(Groups.ranked(summary.queues(), MOST_ROWS));
    paths.sort(Comparator.comparing(path -> path.replace('.', '\0')));
    TextTable table = Groups.table("Queue", "Guarantee", "Maximum");
    for (String path : paths) {
      Tracks its = tracks.get(Subject.queue(path));
      String parent = QueuePaths.parent(path);
      boolean nested = parent != null && summary.queues().containsKey(parent);
      table.row(
          Subject.queue(path),
          nested ? (int) path.chars().filter(c -> c == '.').count() : 0,
          Groups.cells(
              Objects.requireNonNull(summary.queues().get(path)),
              nested ? path.substring(path.lastIndexOf('.') + 1) : path,
              peak(its, "guarantee_mb"),
              peak(its, "maximum_mb")));
    }
    return table;
  }

  private static String peak(@Nullable Tracks tracks, String column) {
    return tracks == null ? "" : Words.memory(tracks.get(column).peak());
  }

  private static void noteCut(Page page, int all, int shown, String kind, String fate) {
    if (all > shown) {
      page.note(
          "Of "
              + Words.number(all)
              + " "
              + kind
              + ", the "
              + Words.number(shown)
              + " that waited longest "
              + fate
              + ". The run's tables have all.");
    }
  }
}
