package headroom.reports.html;

import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.Summary;
import headroom.reports.tables.RunFolder;

/** A variant that ran. */
record NamedRun(String name, RunFolder folder) {
  Summary summary() {
    return folder.summary();
  }

  GroupStatistics cluster() {
    return summary().cluster();
  }
}
