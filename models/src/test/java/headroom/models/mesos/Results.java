package headroom.models.mesos;

import headroom.engine.cluster.Container;
import headroom.engine.input.Units;
import headroom.engine.resources.Resources;
import headroom.engine.results.AppResult;
import headroom.engine.results.OfferCounts;
import headroom.engine.results.OfferResult;
import headroom.engine.results.QueueSample;
import headroom.engine.results.ResultSink;
import headroom.engine.results.RunEnd;
import headroom.engine.results.Sample;
import headroom.engine.waits.BoundLimit;
import headroom.engine.waits.Cause;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that a run hands to its sink. */
final class Results implements ResultSink {
  final List<Container> containers = new ArrayList<>();
  final List<OfferResult> offers = new ArrayList<>();
  final List<Sample> samples = new ArrayList<>();
  final List<AppResult> apps = new ArrayList<>();
  final List<OfferCounts> offerCounts = new ArrayList<>();
  private final List<String> causeTimes = new ArrayList<>();
  private @Nullable RunEnd end;

  @Override
  public void container(Container container) {
    containers.add(container);
  }

  @Override
  public void offer(OfferResult offer) {
    offers.add(offer);
  }

  @Override
  public void offerCounts(OfferCounts counts) {
    offerCounts.add(counts);
  }

  @Override
  public void sample(Sample sample) {
    samples.add(sample);
  }

  @Override
  public void app(AppResult app) {
    apps.add(app);
  }

  @Override
  public void causeTime(long timeMs, String queue, Cause cause, long unmetMs) {
    causeTimes.add(timeMs + queue + cause + unmetMs);
  }

  @Override
  public void ended(RunEnd runEnd) {
    end = runEnd;
    containers.sort(Comparator.comparingLong(Container::number));
    apps.sort(Comparator.comparingInt(AppResult::number));
  }

  RunEnd end() {
    return Objects.requireNonNull(end);
  }

  static String show(Resources amount) {
    return Units.formatNumber(amount.vcores() / 1000.0) + ":" + amount.memoryMb();
  }

  /** Returns the containers of a stage as "START APP NODE SIZE". */
  List<String> launches(String stage) {
    return named(stage)
        .map(
            container ->
                "%d %s %s %s"
                    .formatted(
                        container.startedMs(),
                        container.app().spec().id(),
                        container.node().name(),
                        show(container.size())))
        .toList();
  }

  Stream<Container> named(String stage) {
    return containers.stream().filter(container -> container.request().name().equals(stage));
  }

  /** Returns the offers of a millisecond as "OFFERED USED OUTCOME REFUSE_MS". */
  List<String> offersAt(long timeMs) {
    return offers.stream()
        .filter(offer -> offer.timeMs() == timeMs)
        .map(
            offer ->
                "%s %s %s %d"
                    .formatted(
                        show(offer.offered()),
                        show(offer.used()),
                        offer.outcome(),
                        offer.refuseMs()))
        .toList();
  }

  QueueSample queueAt(int second, String queue) {
    return samples.get(second).queues().stream()
        .filter(sample -> sample.queue().equals(queue))
        .findFirst()
        .orElseThrow();
  }

  /** Returns the limit that cost a queue the most. */
  BoundLimit worstLimit(String queue) {
    return end().limits().stream()
        .filter(limit -> limit.queue().equals(queue))
        .max(Comparator.comparingLong(BoundLimit::unmetMs))
        .orElseThrow();
  }

  /** Returns everything that reaches a table, in a form that compares by value. */
  List<Object> everything() {
    return List.of(
        offers,
        samples,
        offerCounts,
        causeTimes,
        end(),
        containers.stream()
            .map(
                container ->
                    List.of(
                        container.app().number(),
                        container.request().name(),
                        container.node().name(),
                        container.size(),
                        container.startedMs(),
                        container.finishedMs(),
                        container.outcome()))
            .toList(),
        apps.stream()
            .map(app -> List.of(app.state(), app.waitEndMs(), app.finishMs(), app.charges()))
            .toList());
  }
}
