package headroom.planner.run;

import headroom.engine.cluster.Container;
import headroom.engine.results.AppResult;
import headroom.engine.results.ResultSink;
import headroom.reports.stats.AppOutcome;
import headroom.reports.stats.PartialStatistic;
import java.util.List;

/** Passes results on until a {@link StopRule} applies. */
final class StoppingSink extends ForwardingSink {
  /** A shorter run costs too little to give up its figures for. */
  private static final long FEWEST_CONTAINERS = 100_000;

  /** So does the end of a run that has come further. */
  private static final double LATEST_SHARE_ENDED = 0.9;

  private final List<StopRule> rules;
  private final List<PartialStatistic> statistics;
  private long appsEnded;
  private long containers;

  StoppingSink(ResultSink next, List<StopRule> rules) {
    super(next);
    this.rules = rules;
    statistics =
        rules.stream()
            .map(rule -> new PartialStatistic(rule.statistic(), rule.bound(), rule.applications()))
            .toList();
  }

  @Override
  public void container(Container container) {
    containers++;
    super.container(container);
  }

  @Override
  public void app(AppResult app) {
    super.app(app);
    appsEnded++;
    for (int i = 0; i < rules.size(); i++) {
      PartialStatistic statistic = statistics.get(i);
      if (rules.get(i).covers(app)) {
        statistic.add(AppOutcome.of(app));
      }
      if (containers >= FEWEST_CONTAINERS
          && statistic.shareEnded() <= LATEST_SHARE_ENDED
          && statistic.mustExceedBound()) {
        throw new RunStoppedException(rules.get(i).statistic(), appsEnded);
      }
    }
  }
}
