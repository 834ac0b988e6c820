package headroom.conformance.referee.replay;

import headroom.conformance.referee.input.Setup;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.Allocation;

/** Masters that run each task in a container, for a fixed time. They use nothing of Headroom. */
final class StageMasters implements Masters {
  private static final long INTERVAL_MS = 1000;

  private final Timeline timeline;
  private final Yarn yarn;
  private final boolean skipIdle;

  /** By the number of the application, less 1. */
  private final List<StageProgress> progress = new ArrayList<>();

  // Both heaps keep slots that have ended early, and drop them when they come up.
  private final PriorityQueue<Slot> tasks =
      new PriorityQueue<>(
          (a, b) -> a.dueMs != b.dueMs ? Long.compare(a.dueMs, b.dueMs) : a.number - b.number);
  private final PriorityQueue<Slot> masters =
      new PriorityQueue<>(
          (a, b) ->
              a.dueMs != b.dueMs ? Long.compare(a.dueMs, b.dueMs) : a.app.number - b.app.number);

  private int runningTasks;
  private long progressMs;

  StageMasters(Timeline timeline, boolean skipIdle) {
    this.timeline = timeline;
    this.skipIdle = skipIdle;
    yarn = timeline.yarn;
    timeline.apps.forEach(app -> progress.add(new StageProgress(app)));
  }

  @Override
  public void endTasks() {
    while (firstDueMs(tasks) == SimClock.nowMs()) {
      timeline.exit(tasks.remove());
    }
  }

  @Override
  public void attemptStarted(Application app) {
    of(app).newAttempt();
  }

  @Override
  public void launched(Slot master) {
    of(master.app).launch();
    noteProgress(of(master.app).pausedUntilMs);
    master.dueMs = SimClock.nowMs() + INTERVAL_MS;
    masters.add(master);
  }

  @Override
  public void heartbeat() {
    while (firstDueMs(masters) == SimClock.nowMs()) {
      Slot master = masters.remove();
      Application app = master.app;
      StageProgress stages = of(app);
      if (!skipIdle
          || stages.news
          || stages.cacheVersion != yarn.driver.cacheVersion(app.attempt())) {
        heartbeat(app, stages);
      }
      master.dueMs += INTERVAL_MS;
      masters.add(master);
    }
  }

  private void heartbeat(Application app, StageProgress stages) {
    Allocation answer = timeline.allocate(app, stages.asks(), List.of());
    noteProgress(stages.pausedUntilMs);
    if (answer == null) {
      timeline.finish(app, false);
      return;
    }
    if (skipIdle) {
      stages.cacheVersion = yarn.driver.cacheVersion(app.attempt());
    }
    for (Container container : answer.getContainers()) {
      use(timeline.slot(container));
    }
    if (stages.done()) {
      timeline.finish(app, true);
    }
  }

  private void use(Slot slot) {
    if (of(slot.app).start(slot)) {
      tasks.add(slot);
      runningTasks++;
      noteProgress(SimClock.nowMs());
    } else {
      yarn.complete(slot.container());
    }
  }

  @Override
  public void allocated(Slot slot) {
    if (slot.kind != Slot.MASTER) {
      slot.name = slot.app.spec.stages().get(slot.kind).name();
      of(slot.app).allocated(slot);
    }
  }

  @Override
  public void ended(Slot slot) {
    if (slot.kind != Slot.MASTER) {
      of(slot.app).ended(slot);
      if (slot.started()) {
        runningTasks--;
        noteProgress(SimClock.nowMs());
      }
    }
  }

  @Override
  public long nextMs() {
    return Math.min(firstDueMs(tasks), firstDueMs(masters));
  }

  @Override
  public boolean hasRunningTask() {
    return runningTasks > 0;
  }

  @Override
  public long progressMs() {
    return progressMs;
  }

  private StageProgress of(Application app) {
    return progress.get(app.number - 1);
  }

  private void noteProgress(long timeMs) {
    progressMs = Math.max(progressMs, timeMs);
  }

  private static long firstDueMs(PriorityQueue<Slot> heap) {
    while (!heap.isEmpty() && heap.element().ended()) {
      heap.remove();
    }
    return heap.isEmpty() ? Setup.NEVER : heap.element().dueMs;
  }
}
