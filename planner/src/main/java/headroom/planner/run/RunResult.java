package headroom.planner.run;

import headroom.engine.waits.BoundLimit;
import headroom.reports.stats.Summary;
import java.util.List;

/** What a run came to, and the limits that bound in it. */
public record RunResult(Summary summary, List<BoundLimit> limits) {}
