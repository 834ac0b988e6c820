package headroom.planner.search;

import headroom.reports.stats.RunResult;

/** What a search is after. */
@FunctionalInterface
public interface Objective {
  Score score(RunResult run);
}
