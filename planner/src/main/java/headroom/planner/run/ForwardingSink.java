package headroom.planner.run;

import headroom.engine.cluster.Container;
import headroom.engine.results.AppResult;
import headroom.engine.results.NodeEvent;
import headroom.engine.results.OfferCounts;
import headroom.engine.results.OfferResult;
import headroom.engine.results.ResultSink;
import headroom.engine.results.RunEnd;
import headroom.engine.results.RunStart;
import headroom.engine.results.Sample;
import headroom.engine.waits.Cause;
import headroom.engine.waits.WaitHistory;

/** Passes all results on. A subclass watches some of them. */
abstract class ForwardingSink implements ResultSink {
  private final ResultSink next;

  ForwardingSink(ResultSink next) {
    this.next = next;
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
    next.app(app);
  }

  @Override
  public void waitHistory(AppResult app, WaitHistory history) {
    next.waitHistory(app, history);
  }

  @Override
  public void sample(Sample sample) {
    next.sample(sample);
  }

  @Override
  public void node(NodeEvent event) {
    next.node(event);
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
    next.ended(end);
  }
}
