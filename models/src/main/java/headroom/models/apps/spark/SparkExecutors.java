package headroom.models.apps.spark;

import headroom.engine.cluster.Container;
import headroom.engine.conf.AppConf;
import headroom.engine.nodes.Node;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Size;
import headroom.engine.work.Task;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An application's executors: which are starting, which have a free slot, and which are idle. */
final class SparkExecutors {
  private final SparkSettings settings;
  private final List<SparkExecutor> byId = new ArrayList<>();
  private final Deque<SparkExecutor> starting = new ArrayDeque<>();
  private final BitSet withFreeSlot = new BitSet();
  private final BitSet idle = new BitSet();

  /** The numbers of the present nodes that have had one. */
  private final BitSet usedNodes = new BitSet();

  private int registered;
  private int mostRegistered;

  /** No executor times out before this. It may be too early, which costs only a look. */
  private long firstTimeoutMs = Scenario.NEVER;

  SparkExecutors(SparkSettings settings) {
    this.settings = settings;
  }

  /** Returns the number that are starting or have registered. */
  int count() {
    return registered + starting.size();
  }

  int registered() {
    return registered;
  }

  int mostRegistered() {
    return mostRegistered;
  }

  int everLaunched() {
    return byId.size();
  }

  /** Returns those that have not been removed, in order of launch. */
  List<SparkExecutor> all() {
    return byId.stream().filter(executor -> !executor.removed).toList();
  }

  /** Returns those that have registered and have no task, in order of launch. */
  List<SparkExecutor> idle() {
    return idle.stream().mapToObj(byId::get).toList();
  }

  void launch(Container container, long nowMs) {
    long slots = settings.slots(container.request().requested().milliVcores() / Size.MILLI);
    var executor = new SparkExecutor(byId.size(), container, slots, nowMs + settings.startupMs());
    container.attach(executor);
    byId.add(executor);
    starting.add(executor);
    usedNodes.set(container.node().number());
  }

  /** Forgets a node that has left, and returns whether it had executors once but has none now. */
  boolean forget(Node node) {
    boolean used = usedNodes.get(node.number());
    usedNodes.clear(node.number());
    return used && all().stream().noneMatch(executor -> executor.container.node() == node);
  }

  long nextRegistrationMs() {
    return starting.isEmpty() ? Scenario.NEVER : starting.element().registeredMs;
  }

  void registerDue(long nowMs) {
    while (nextRegistrationMs() <= nowMs) {
      SparkExecutor executor = starting.remove();
      withFreeSlot.set(executor.id, executor.slots > 0);
      mostRegistered = Math.max(mostRegistered, ++registered);
      becomeIdle(executor, nowMs);
    }
  }

  void remove(SparkExecutor executor) {
    executor.removed = true;
    withFreeSlot.clear(executor.id);
    idle.clear(executor.id);
    if (!starting.remove(executor)) {
      registered--;
    }
  }

  /**
   * Returns the first executor with a free slot from that id on, wrapping round; null if none has.
   */
  @Nullable SparkExecutor nextWithFreeSlot(int fromId) {
    int id = withFreeSlot.nextSetBit(fromId);
    id = id < 0 ? withFreeSlot.nextSetBit(0) : id;
    return id < 0 ? null : byId.get(id);
  }

  void taskStarted(SparkExecutor executor, Task task) {
    executor.tasks.add(task);
    idle.clear(executor.id);
    withFreeSlot.set(executor.id, executor.tasks.size() < executor.slots);
  }

  void taskFinished(SparkExecutor executor, Task task, long nowMs) {
    executor.tasks.remove(task);
    executor.hasFinishedTask = true;
    executor.holdsCachedBlocks |= task.stage().spec().spark().caches();
    withFreeSlot.set(executor.id);
    if (executor.tasks.isEmpty()) {
      becomeIdle(executor, nowMs);
    }
  }

  /** Returns a time before which none times out. */
  long firstTimeoutMs() {
    return firstTimeoutMs;
  }

  /** Executors that were kept for the job's shuffles may now time out. */
  void jobEnded(long nowMs) {
    firstTimeoutMs = Math.min(firstTimeoutMs, nowMs);
  }

  /** Returns those that have been idle for too long, in order of launch. */
  List<SparkExecutor> timedOut(long nowMs) {
    if (firstTimeoutMs > nowMs) {
      return List.of();
    }
    List<SparkExecutor> timedOut = new ArrayList<>();
    firstTimeoutMs = Scenario.NEVER;
    for (int id = idle.nextSetBit(0); id >= 0; id = idle.nextSetBit(id + 1)) {
      long timeoutMs = timeoutMs(byId.get(id));
      firstTimeoutMs = Math.min(firstTimeoutMs, timeoutMs);
      if (timeoutMs <= nowMs) {
        timedOut.add(byId.get(id));
      }
    }
    return timedOut;
  }

  /** Mirrors {@code ExecutorMonitor}: the longest of the timeouts that apply. */
  private long timeoutMs(SparkExecutor executor) {
    DynamicAllocation dynamic = settings.dynamic();
    long idleMs =
        Math.max(dynamic.idleMs(), executor.holdsCachedBlocks ? dynamic.cachedIdleMs() : 0);
    if (settings.shuffleKeeper() == SparkSettings.ShuffleKeeper.EXECUTOR
        && !executor.wroteFor.isEmpty()) {
      if (executor.wroteFor.stream().anyMatch(stage -> stage.runningJobsUsingOutput > 0)) {
        return Scenario.NEVER;
      }
      idleMs = Math.max(idleMs, dynamic.shuffleIdleMs());
    }
    return idleMs >= AppConf.FOREVER_MS ? Scenario.NEVER : executor.idleSinceMs + idleMs;
  }

  private void becomeIdle(SparkExecutor executor, long nowMs) {
    executor.idleSinceMs = nowMs;
    idle.set(executor.id);
    firstTimeoutMs = Math.min(firstTimeoutMs, nowMs + settings.dynamic().idleMs());
  }
}
