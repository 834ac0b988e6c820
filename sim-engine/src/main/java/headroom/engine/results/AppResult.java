package headroom.engine.results;

import headroom.engine.cluster.AppState;
import headroom.engine.cluster.Container;
import headroom.engine.cluster.Usage;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.Recorded;
import headroom.engine.waits.Charge;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What happened to one application. A time that has not come is {@link Container#NOT_YET}.
 *
 * @param number its place in the order of submission, from 1
 * @param queue where it was placed or, if it never was, what it asked for
 * @param intendedQueue the path of the queue in whose statistics it counts
 * @param waitEndMs when its wait ended: its master's start, or under Mesos its first task's
 * @param idealRuntimeMs its runtime if every request were met at once
 * @param charges its time with an unmet request, by reason
 */
public record AppResult(
    int number,
    String id,
    String queue,
    String intendedQueue,
    String user,
    AppState state,
    long submitMs,
    long amStartMs,
    long waitEndMs,
    long finishMs,
    long idealRuntimeMs,
    String diagnostics,
    List<Charge> charges,
    Usage usage,
    @Nullable Recorded recorded,
    Set<ImportMark> marks,
    PipelineStep step) {

  public long unmetMs() {
    long unmetMs = 0;
    for (Charge charge : charges) {
      unmetMs += charge.unmetMs();
    }
    return unmetMs;
  }
}
