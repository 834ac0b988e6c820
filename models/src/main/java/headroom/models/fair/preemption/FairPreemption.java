package headroom.models.fair.preemption;

import headroom.engine.cluster.App;
import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.Container;
import headroom.engine.cluster.Outcome;
import headroom.engine.resources.Resources;
import headroom.engine.spec.Scenario;
import headroom.models.calculator.Arithmetic;
import headroom.models.fair.config.FairPreemptionSettings;
import headroom.models.fair.config.Policy;
import headroom.models.fair.queues.FairAttempt;
import headroom.models.fair.queues.FairContext;
import headroom.models.fair.queues.FairNode;
import headroom.models.fair.queues.FairQueues;
import headroom.models.fair.queues.PreemptionState.MarkedContainer;
import headroom.models.fair.queues.Starvation.Check;
import headroom.models.yarn.ApplicationMaster;
import headroom.models.yarn.YarnContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses victims for starved applications after each update, and kills them after a wait. */
public final class FairPreemption {

  private record Kill(long dueMs, MarkedContainer victim) {}

  public final VictimSearch search;

  private final FairContext context;
  private final Cluster cluster;
  private final FairQueues queues;
  private final StarvationCheck starvation;
  private final FairPreemptionSettings settings;
  private final Deque<Kill> kills = new ArrayDeque<>();

  /** When applications that have been served may be checked again, earliest first. */
  private final Deque<Long> nextChecksMs = new ArrayDeque<>();

  /** The sizes for which no victims were found, since the last that were. */
  private final Set<Resources> sizesWithoutVictims = new HashSet<>();

  /** Null if the cluster was not busy enough at the last update. */
  private @Nullable Check lastCheck;

  private long changesAtLastUpdate;

  public FairPreemption(YarnContext yarn, FairContext context, FairQueues queues) {
    this.context = context;
    this.queues = queues;
    cluster = context.cluster;
    settings = FairPreemptionSettings.read(yarn.properties());
    search = new VictimSearch(context, settings.takesMastersOf());
    starvation = new StarvationCheck(context);
  }

  /** Returns the time of the next kill, or of the next update that could find new starvation. */
  public long nextMs(long nextUpdateMs) {
    long killMs = kills.isEmpty() ? Scenario.NEVER : kills.element().dueMs;
    if (context.filter.changes() != changesAtLastUpdate) {
      return Math.min(killMs, nextUpdateMs);
    }
    long newsMs =
        Math.min(
            starvation.nextTimeoutMs(),
            nextChecksMs.isEmpty() ? Scenario.NEVER : nextChecksMs.element());
    if (lastCheck == null || newsMs == Scenario.NEVER) {
      return killMs;
    }
    return Math.min(killMs, Math.max(nextUpdateMs, lastUpdateBeforeMs(newsMs + 1)));
  }

  /** Follows each update. */
  public void chooseVictims() {
    long nowMs = cluster.nowMs();
    if (lastCheck != null) {
      lastCheck.timeMs = Math.max(lastCheck.timeMs, lastUpdateBeforeMs(nowMs));
    }
    while (!nextChecksMs.isEmpty() && nextChecksMs.element() <= nowMs) {
      nextChecksMs.remove();
    }
    changesAtLastUpdate = context.filter.changes();
    lastCheck = settings.utilizationThreshold() < context.utilization() ? new Check(nowMs) : null;
    if (lastCheck != null) {
      sizesWithoutVictims.clear();
      search.beginRound();
      starvation.run(queues.leaves, lastCheck).forEach(this::serve);
    }
  }

  public void killDue() {
    while (!kills.isEmpty() && kills.element().dueMs <= cluster.nowMs()) {
      kill(kills.remove().victim);
    }
  }

  private long lastUpdateBeforeMs(long timeMs) {
    return timeMs - 1 - (timeMs - 1) % context.properties.updateIntervalMs();
  }

  private void serve(FairAttempt starved) {
    Resources lack = starved.starvation.total();
    for (int stage : starved.preemption.pendingStages()) {
      Resources size = Objects.requireNonNull(starved.pendingRequest(stage)).size();
      // Under every policy, Hadoop counts the containers that are lacking by memory alone.
      int entitled = (int) Math.floor(Policy.FAIR.calculator().ratio(lack, size));
      int count = Math.min(entitled, starved.master.app().pending(stage));
      lack = Arithmetic.shortfall(lack, size.times(count));
      for (int i = 0; i < count && !sizesWithoutVictims.contains(size); i++) {
        chooseVictimsFor(starved, size);
      }
    }
    starved.starvation.nextCheckMs = cluster.nowMs() + settings.nextCheckAfterMs();
    nextChecksMs.add(starved.starvation.nextCheckMs);
    context.filter.changed();
  }

  private void chooseVictimsFor(FairAttempt starved, Resources size) {
    List<Container> containers = search.find(size);
    if (containers.isEmpty()) {
      sizesWithoutVictims.add(size);
      return;
    }
    sizesWithoutVictims.clear();
    FairNode fairNode = context.fairNode(containers.get(0).node());
    for (Container container : containers) {
      kills.add(
          new Kill(
              cluster.nowMs() + settings.waitBeforeKillMs(),
              FairAttempt.of(container.app()).preemption.mark(container)));
      fairNode.addPreempted(starved, container.size());
    }
    context.filter.nodeChanged(fairNode);
  }

  private void kill(MarkedContainer victim) {
    Container container = victim.container;
    App app = container.app();
    if (!container.ended()) {
      ApplicationMaster.of(app).release(container, Outcome.PREEMPTED);
    } else if (victim.restored && app.finishMs() == Container.NOT_YET) {
      int unmet = app.pending(container.request().kind());
      int count = unmet > 0 ? unmet + 1 : victim.restoredCount;
      cluster.setPending(app, container.request(), count);
      FairAttempt.of(app).ask(container.request(), count);
    }
  }
}
