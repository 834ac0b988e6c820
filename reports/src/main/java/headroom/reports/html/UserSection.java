package headroom.reports.html;

import headroom.reports.chart.Color;
import headroom.reports.chart.Subject;
import headroom.reports.page.Page;
import headroom.reports.page.TextTable;
import headroom.reports.series.AppDigest;
import headroom.reports.series.RunSeries;
import headroom.reports.series.Tracks;
import headroom.reports.stats.Summary;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A table of the users, and their use in each queue against its limit over time. */
final class UserSection {
  /** How many users in queues are charted, and have their worst-served application listed. */
  static final int MOST_ACCOUNTS = 300;

  private static final String ORDER = "Those with the worst-served application come first.";

  private static final PanelSet USE_AND_LIMIT =
      new PanelSet(
          "user-limit",
          "Each user's use against the user limit",
          ORDER + " The limit is drawn while the user has an application in the queue.",
          Curve.MEMORY,
          "",
          List.of(Curve.USED, Curve.limit("user_limit_mb", "User limit")));

  private static final PanelSet USE =
      new PanelSet("user-use", "Each user's use", ORDER, Curve.MEMORY, "", List.of(Curve.USED));

  private static final PanelSet HEADROOM =
      new PanelSet(
          "user-headroom",
          "Headroom reported to each user",
          "Drawn while the user has an application in the queue.",
          Curve.MEMORY,
          "headroom_mb",
          List.of(
              Curve.REPORTED_HEADROOM,
              Curve.steps("usable_headroom_mb", "Usable headroom", Color.BLUE)));

  private UserSection() {}

  static void addTo(Page page, Summary summary, RunSeries series, AppDigest apps) {
    TextTable table = Groups.table("User").foldedAt(10);
    for (String user : Groups.ranked(summary.users(), Groups.MOST_ROWS)) {
      table.row(
          Subject.user(user),
          0,
          Groups.cells(Objects.requireNonNull(summary.users().get(user)), user));
    }
    page.section("Users").table(table);
    Groups.noteCut(page, summary.users().size(), Groups.MOST_ROWS, "users", "are in this table");
    List<Subject> accounts = apps.accounts(MOST_ACCOUNTS);
    if (accounts.size() == MOST_ACCOUNTS) {
      page.note("Only " + MOST_ACCOUNTS + " users in queues have charts. users.csv has all.");
    }
    Map<Subject, Tracks> tracks =
        series.users(accounts, PanelSet.columns(List.of(USE_AND_LIMIT, HEADROOM)));
    boolean limited = tracks.values().stream().anyMatch(its -> its.any("user_limit_mb"));
    (limited ? USE_AND_LIMIT : USE).addTo(page, tracks);
    HEADROOM.addTo(page, tracks);
  }
}
