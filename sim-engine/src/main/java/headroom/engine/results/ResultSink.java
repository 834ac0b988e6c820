package headroom.engine.results;

import headroom.engine.cluster.Container;
import headroom.engine.waits.Cause;
import headroom.engine.waits.WaitHistory;
import headroom.engine.waits.WaitTracker;

/** Takes the results of a run as they become final. */
public interface ResultSink extends WaitTracker.CauseSink {
  /** Called first. */
  default void started(RunStart start) {}

  /**
   * Takes a container that has ended or that is still held when the run ends. Containers come in
   * order of their end; their numbers run from 0 without a gap.
   */
  default void container(Container container) {}

  /** Takes an application, in order of their end; their numbers run from 1 without a gap. */
  default void app(AppResult app) {}

  /** Follows {@link #app} for an application that the scheduler got. */
  default void waitHistory(AppResult app, WaitHistory history) {}

  default void sample(Sample sample) {}

  /**
   * Takes each step in the life of each node, also of those that are there from the start. The
   * containers that a node takes with it follow in the same millisecond.
   */
  default void node(NodeEvent event) {}

  /** Called after each sample for each queue and cause with time, and once more at the end. */
  @Override
  default void causeTime(long timeMs, String queue, Cause cause, long unmetMs) {}

  /** Takes an offer, in the order made. Only a model that is asked to log offers calls it. */
  default void offer(OfferResult offer) {}

  /** Takes the offers made since the last sample, just before a sample, if a model makes any. */
  default void offerCounts(OfferCounts counts) {}

  /** Called last. */
  default void ended(RunEnd end) {}
}
