package headroom.models.apps.tez;

import headroom.engine.cluster.Container;
import headroom.engine.events.Timers;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.StageSpec;
import headroom.engine.work.Stage;
import headroom.engine.work.StageGraph;
import headroom.engine.work.Task;
import headroom.models.apps.AppContext;
import headroom.models.apps.AppModel;
import headroom.models.apps.ContainerKind;
import headroom.models.apps.MasterTiming;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;

/**
 * Wants a container for each waiting task, but runs further tasks in those that it has. It keeps an
 * idle one for a few seconds, in case another stage opens.
 */
public final class TezApp implements AppModel {
  private final AppSpec app;
  private final AppContext context;
  private final StageGraph stages;
  private final TezSettings settings;
  private final Timers.Timer expiry;

  /** Tez draws each idle timeout at random. The id makes that the same in every run. */
  private final SplittableRandom timeouts;

  /** The containers without a task, oldest first, and when each is to be released. */
  private final Map<Container, Long> idleUntilMs = new LinkedHashMap<>();

  private long earliestEndMs;
  private long sessionEndMs = Scenario.NEVER;

  public TezApp(AppSpec app, AppContext context, TezSettings settings) {
    this.app = app;
    this.context = context;
    this.settings = settings;
    stages = context.stages();
    timeouts = new SplittableRandom(app.id().hashCode());
    expiry = context.newTimer(context::update);
  }

  @Override
  public int kinds() {
    return stages.count();
  }

  @Override
  public ContainerKind kind(int stage) {
    return ContainerKind.of(stages.get(stage));
  }

  @Override
  public long containersWanted(int stage) {
    return stages.get(stage).waiting();
  }

  @Override
  public MasterTiming timing() {
    return MasterTiming.regular(
        settings.heartbeatMs(), settings.sessionTimeoutMs(), /* actsAtOnce= */ true);
  }

  @Override
  public void start() {
    stages.begin(context.nowMs());
    earliestEndMs = context.nowMs() + app.master().minDurationMs();
  }

  @Override
  public void stageOpened(Stage stage) {
    context.demandChanged(stage.index());
  }

  @Override
  public boolean hasUseFor(Container container) {
    return containersWanted(container.group().kind()) > 0
        || (settings.reuse() && firstStageFor(container) >= 0);
  }

  @Override
  public void containerStarted(Container container) {
    int own = container.group().kind();
    if (containersWanted(own) > 0) {
      container.attach(context.run(stages.get(own), container, settings.startupMs()));
    } else {
      runInstead(firstStageFor(container), container, settings.startupMs());
    }
  }

  @Override
  public void containerLost(Container container) {
    if (idleUntilMs.remove(container) == null) {
      Task task = container.attachment(Task.class);
      context.kill(task);
      context.demandChanged(task.stage().index());
    }
  }

  @Override
  public void taskFinished(Task task) {
    if (settings.reuse()) {
      idleUntilMs.put(task.container(), nextExpiryMs());
    } else {
      context.release(task.container());
    }
  }

  @Override
  public void schedule() {
    long nowMs = context.nowMs();
    if (stages.allFinished()) {
      sessionEndMs = Math.min(sessionEndMs, nowMs + settings.sessionTimeoutMs());
    }
    if (nowMs >= Math.max(sessionEndMs, earliestEndMs)) {
      idleUntilMs.keySet().forEach(context::release);
      idleUntilMs.clear();
    }
    reuseIdleContainers();
    releaseExpired(nowMs);
  }

  @Override
  public void stop() {
    expiry.set(Scenario.NEVER);
  }

  /** While tasks wait, a container that suits none of them is given back, to make room. */
  private void reuseIdleContainers() {
    Iterator<Container> idle = idleUntilMs.keySet().iterator();
    while (stages.hasWaitingTask() && idle.hasNext()) {
      Container container = idle.next();
      idle.remove();
      int stage = firstStageFor(container);
      if (stage >= 0) {
        runInstead(stage, container, 0);
      } else {
        context.releaseAtHeartbeat(container);
      }
    }
  }

  private void releaseExpired(long nowMs) {
    long nextMs = Scenario.NEVER;
    int spare = idleUntilMs.size() - settings.keptContainers();
    for (var idle = idleUntilMs.entrySet().iterator(); spare > 0 && idle.hasNext(); ) {
      Map.Entry<Container, Long> entry = idle.next();
      if (entry.getValue() <= nowMs) {
        context.releaseAtHeartbeat(entry.getKey());
        idle.remove();
        spare--;
      } else {
        nextMs = Math.min(nextMs, entry.getValue());
      }
    }
    expiry.set(spare > 0 ? nextMs : Scenario.NEVER);
  }

  /** Runs a task in a container that was not allocated for it, and withdraws its own request. */
  private void runInstead(int stage, Container container, long extraMs) {
    container.attach(context.run(stages.get(stage), container, extraMs));
    context.demandChanged(stage);
  }

  /**
   * Returns the first stage with a waiting task that can run in a container, or -1. The sizes must
   * be equal, since Tez reuses only a JVM that has the same options.
   */
  private int firstStageFor(Container container) {
    StageSpec own = stages.get(container.group().kind()).spec();
    int stage = stages.nextWithWaitingTask(0);
    for (; stage >= 0; stage = stages.nextWithWaitingTask(stage + 1)) {
      StageSpec other = stages.get(stage).spec();
      if (other.size().equals(own.size()) && Objects.equals(other.label(), own.label())) {
        break;
      }
    }
    return stage;
  }

  private long nextExpiryMs() {
    long leastMs = settings.leastIdleMs();
    if (leastMs < 0) {
      return Scenario.NEVER;
    }
    long mostMs = settings.mostIdleMs();
    return context.nowMs() + (leastMs < mostMs ? timeouts.nextLong(leastMs, mostMs) : leastMs);
  }
}
