package headroom.planner.run;

import headroom.engine.cluster.Container;
import headroom.engine.results.AppResult;
import headroom.engine.results.OfferCounts;
import headroom.engine.results.OfferResult;
import headroom.engine.results.ResultSink;
import headroom.engine.results.RunEnd;
import headroom.engine.results.RunStart;
import headroom.engine.results.Sample;
import headroom.engine.waits.Cause;

/** Passes results on, and reports each sample as progress. */
final class ProgressSink implements ResultSink {
  private final ResultSink next;
  private final Progress progress;
  private long appsEnded;

  ProgressSink(ResultSink next, Progress progress) {
    this.next = next;
    this.progress = progress;
  }

  @Override
  public void started(RunStart start) {
    next.started(start);
  }

  @Override
  public void container(Container container) {
    next.container(container);
  }

  @Override
  public void app(AppResult app) {
    appsEnded++;
    next.app(app);
  }

  @Override
  public void sample(Sample sample) {
    next.sample(sample);
    progress.simulated(sample.timeMs(), appsEnded);
  }

  @Override
  public void causeTime(long timeMs, String queue, Cause cause, long unmetMs) {
    next.causeTime(timeMs, queue, cause, unmetMs);
  }

  @Override
  public void offer(OfferResult offer) {
    next.offer(offer);
  }

  @Override
  public void offerCounts(OfferCounts counts) {
    next.offerCounts(counts);
  }

  @Override
  public void ended(RunEnd end) {
    progress.simulated(end.endMs(), appsEnded);
    next.ended(end);
  }
}
