package headroom.models.apps.mapreduce;

import headroom.engine.cluster.Container;
import headroom.engine.conf.AppConf;
import headroom.engine.nodes.Node;
import headroom.engine.spec.StageSpec;
import headroom.engine.work.Stage;
import headroom.engine.work.Task;
import headroom.models.apps.AppHeadroom;
import headroom.models.apps.AppModel;
import headroom.models.apps.ContainerKind;
import headroom.models.apps.MasterContext;
import headroom.models.apps.MasterTiming;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A job whose first stage is its maps, and whose second, if it has one, its reduces. It asks for
 * reduces while maps still run. Each then holds its container, and works once the last map ends.
 */
public final class MapReduceJob implements AppModel {
  /** Its kinds of container, by priority. Maps that a lost node took go before all others. */
  static final int URGENT_MAP = 0;

  static final int REDUCE = 1;
  static final int MAP = 2;

  private final MasterContext context;
  private final MapReduceSettings settings;
  private final Stage maps;
  private final @Nullable Stage reduces;
  private final int allMaps;
  private final int mapsBeforeReduces;

  private final WaitingMaps urgentMaps = new WaitingMaps();
  private final WaitingMaps otherMaps = new WaitingMaps();

  /** By map: the node that has its output. It is empty until a job with reduces has some. */
  private @Nullable Node[] outputs = {};

  /** The containers of reduces that wait for the maps, and of those that work, oldest first. */
  private final Deque<Container> holding = new ArrayDeque<>(0);

  private final Set<Container> working = new LinkedHashSet<>(0);

  private AppHeadroom headroom = new AppHeadroom(0, 0, false);
  private int runningMaps;
  private int askedReduces;
  private boolean reducesStarted;

  public MapReduceJob(MasterContext context, MapReduceSettings settings) {
    this.context = context;
    this.settings = settings;
    maps = context.stages().get(0);
    reduces = context.stages().count() > 1 ? context.stages().get(1) : null;
    allMaps = maps.unfinished();
    mapsBeforeReduces = (int) Math.ceil(settings.slowStart() * (float) allMaps);
  }

  @Override
  public int kinds() {
    return MAP + 1;
  }

  @Override
  public ContainerKind kind(int number) {
    StageSpec stage = (number == REDUCE ? Objects.requireNonNull(reduces) : maps).spec();
    return new ContainerKind(
        number,
        stage.name(),
        number == REDUCE ? settings.reduceSize() : settings.mapSize(),
        stage.label());
  }

  @Override
  public long containersWanted(int kind) {
    if (kind == REDUCE) {
      return Math.min(askedReduces, settings.mostRunningReduces() - heldReduces());
    }
    int room = settings.mostRunningMaps() - runningMaps;
    int urgent = Math.min(room, urgentMaps.count());
    return kind == URGENT_MAP ? urgent : Math.min(room - urgent, otherMaps.count());
  }

  @Override
  public MasterTiming timing() {
    return MasterTiming.regular(
        settings.heartbeatMs(), settings.shutdownMs(), /* actsAtOnce= */ false);
  }

  /** A new attempt recovers the tasks that have finished, and knows nothing else. */
  @Override
  public void start() {
    context.stages().begin(context.nowMs());
    urgentMaps.clear();
    otherMaps.clear();
    otherMaps.add(maps.waiting(), context.nowMs());
    askedReduces = 0;
    reducesStarted = false;
  }

  @Override
  public void stageOpened(Stage stage) {
    if (stage == maps) {
      otherMaps.add(maps.waiting(), context.nowMs());
      context.demandChanged(MAP);
    }
  }

  @Override
  public void containerStarted(Container container) {
    int kind = container.group().kind();
    if (kind == REDUCE) {
      askedReduces--;
      holding.add(container);
    } else {
      (kind == URGENT_MAP ? urgentMaps : otherMaps).removeOldest();
      runningMaps++;
      container.attach(context.run(maps, container, 0));
    }
  }

  @Override
  public void containerLost(Container container) {
    if (container.group().kind() == REDUCE) {
      forgetReduce(container);
      context.demandChanged(REDUCE);
    } else {
      runningMaps--;
      context.kill(container.attachment(Task.class));
      addWaitingMaps(container.node().present() ? MAP : URGENT_MAP, 1);
    }
  }

  /** As Hadoop does, it repeats the node's maps whether or not a reduce still needs them. */
  @Override
  public void nodeLeft(Node node) {
    int lost = 0;
    for (int map = 0; map < outputs.length && unfinishedReduces() > 0; map++) {
      if (outputs[map] == node) {
        outputs[map] = null;
        context.repeat(maps, map);
        lost++;
      }
    }
    if (lost > 0) {
      addWaitingMaps(URGENT_MAP, lost);
    }
  }

  @Override
  public void taskFinished(Task task) {
    if (task.stage() == maps) {
      runningMaps--;
      keepOutput(task);
      mapLimitMoved();
    } else {
      working.remove(task.container());
      if (settings.mostRunningReduces() != AppConf.UNBOUNDED) {
        context.demandChanged(REDUCE);
      }
    }
    context.release(task.container());
  }

  @Override
  public boolean usesHeadroom() {
    return reduces != null;
  }

  @Override
  public void headroomTold(AppHeadroom told) {
    headroom = told;
  }

  @Override
  public boolean needsHeartbeat() {
    return (unaskedReduces() > 0 && mayAskForReduces())
        || (mapsAreStuck() && heldReduces() + askedReduces > 0);
  }

  /** It runs at the end of each heartbeat, so the scheduler hears of it only in the next. */
  @Override
  public void schedule() {
    if (reduces == null || !maps.isOpen()) {
      return;
    }
    while (!holding.isEmpty() && reduces.isOpen() && maps.unfinished() == 0) {
      Container container = holding.remove();
      container.attach(context.run(reduces, container, 0));
      working.add(container);
    }
    if (needsHeartbeat()) {
      var ramp = new ReduceRamp(settings, headroom, runningMaps, heldReduces());
      int starvedMaps = mapsAreStuck() ? starvedMaps(ramp) : 0;
      if (starvedMaps > 0) {
        preemptReduces(ramp.victims(starvedMaps));
      } else if (unaskedReduces() > 0 && mayAskForReduces()) {
        rampReduces(ramp);
      }
    }
  }

  private void rampReduces(ReduceRamp ramp) {
    reducesStarted = true;
    long change =
        maps.waiting() == 0
            ? unaskedReduces()
            : ramp.change((float) finishedMaps() / (float) allMaps, maps.waiting(), askedReduces);
    askForReduces((int) Math.max(0, askedReduces + Math.min(change, unaskedReduces())));
  }

  /** Returns for how many maps reduces must give way. Mirrors {@code preemptReducesIfNeeded}. */
  private int starvedMaps(ReduceRamp ramp) {
    long unconditionalMs = settings.unconditionalDelayMs();
    int starved = unconditionalMs < 0 ? 0 : mapsWaitingLongerThan(unconditionalMs);
    if (starved == 0 && !ramp.hasRoomForMap(askedReduces)) {
      starved = mapsWaitingLongerThan(settings.preemptionDelayMs());
    }
    if (starved == 0 && heldReduces() > 0) {
      long oldestMs = Math.min(urgentMaps.oldestMs(), otherMaps.oldestMs());
      context.notePause(oldestMs + Math.max(unconditionalMs, settings.preemptionDelayMs()));
    }
    return starved;
  }

  /** Hadoop kills the least advanced, and those are taken to be the newest. */
  private void preemptReduces(long victims) {
    askForReduces(0);
    Deque<Container> held = new ArrayDeque<>(working);
    held.addAll(holding);
    for (long killed = 0; killed < victims && !held.isEmpty(); killed++) {
      Container victim = held.removeLast();
      forgetReduce(victim);
      context.killContainer(victim);
    }
  }

  private void askForReduces(int count) {
    if (count != askedReduces) {
      askedReduces = count;
      context.demandChanged(REDUCE);
    }
  }

  private void forgetReduce(Container container) {
    if (working.remove(container)) {
      context.kill(container.attachment(Task.class));
    } else {
      holding.removeLastOccurrence(container);
    }
  }

  private void addWaitingMaps(int kind, int count) {
    (kind == URGENT_MAP ? urgentMaps : otherMaps).add(count, context.nowMs());
    context.demandChanged(kind);
    mapLimitMoved();
  }

  private void mapLimitMoved() {
    if (settings.mostRunningMaps() != AppConf.UNBOUNDED) {
      List.of(URGENT_MAP, MAP).forEach(context::demandChanged);
    }
  }

  private void keepOutput(Task map) {
    if (unfinishedReduces() > 0) {
      outputs = outputs.length == 0 ? new Node[allMaps] : outputs;
      outputs[map.index()] = map.container().node();
    }
  }

  private boolean mayAskForReduces() {
    return maps.isOpen() && (reducesStarted || finishedMaps() >= mapsBeforeReduces);
  }

  private boolean mapsAreStuck() {
    return runningMaps == 0 && maps.waiting() > 0;
  }

  private int mapsWaitingLongerThan(long delayMs) {
    return urgentMaps.waitingLongerThan(delayMs, context.nowMs())
        + otherMaps.waitingLongerThan(delayMs, context.nowMs());
  }

  private int finishedMaps() {
    return allMaps - maps.unfinished();
  }

  private int unfinishedReduces() {
    return reduces == null ? 0 : reduces.unfinished();
  }

  private int heldReduces() {
    return holding.size() + working.size();
  }

  private int unaskedReduces() {
    return unfinishedReduces() - heldReduces() - askedReduces;
  }
}
