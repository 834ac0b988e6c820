package headroom.conformance.referee.replay;

import headroom.conformance.referee.input.Job;
import headroom.conformance.referee.input.Setup;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.hadoop.yarn.api.records.ResourceRequest;

/** How far the stages of one of the {@link StageMasters} have come, and what it asks for. */
final class StageProgress {
  private static final class Progress {
    final Job.Step spec;

    /** Tasks that are neither running nor finished. */
    final BitSet waiting = new BitSet();

    int unfinished;

    /** Containers allocated since the master's last heartbeat. */
    int fresh;

    boolean mustAsk = true;
    long finishedMs = Setup.NEVER;

    Progress(Job.Step spec) {
      this.spec = spec;
      unfinished = spec.durationsMs().length;
      waiting.set(0, unfinished);
    }
  }

  /** Whether the master has anything to learn or ask. */
  boolean news;

  long cacheVersion;

  /** The end of the latest delay or minimum duration that has begun. */
  long pausedUntilMs;

  private final Application app;
  private final List<Progress> stages;
  private long earliestEndMs;

  StageProgress(Application app) {
    this.app = app;
    stages = app.spec.stages().stream().map(Progress::new).toList();
  }

  /** A new master keeps the finished tasks and has to ask for all others. */
  void newAttempt() {
    news = true;
    stages.forEach(stage -> stage.mustAsk = true);
  }

  void launch() {
    earliestEndMs = SimClock.nowMs() + app.spec.am().minDurationMs();
    pauseUntil(earliestEndMs);
  }

  void allocated(Slot slot) {
    stages.get(slot.kind).fresh++;
    news = true;
  }

  void ended(Slot slot) {
    Progress stage = stages.get(slot.kind);
    if (!slot.started()) {
      stage.fresh--; // The scheduler puts the request back by itself.
    } else if (!slot.outcome.equals("finished")) {
      stage.waiting.set(slot.task);
      stage.mustAsk = true;
    } else if (--stage.unfinished == 0) {
      stage.finishedMs = SimClock.nowMs();
    }
    news = true;
  }

  /** Returns this heartbeat's requests. */
  List<ResourceRequest> asks() {
    List<ResourceRequest> asks = new ArrayList<>();
    for (int position = 0; position < stages.size(); position++) {
      Progress stage = stages.get(position);
      long readyMs =
          stage.mustAsk && stage.finishedMs == Setup.NEVER ? readyMs(stage) : Setup.NEVER;
      if (readyMs > SimClock.nowMs()) {
        pauseUntil(readyMs);
      } else if (stage.unfinished == 0) {
        stage.finishedMs = readyMs;
      } else {
        int count = Math.max(0, stage.waiting.cardinality() - stage.fresh);
        asks.add(Yarn.request(position + 1, stage.spec.size(), stage.spec.label(), count));
        stage.mustAsk = false;
      }
    }
    news = pausedUntilMs > SimClock.nowMs();
    return asks;
  }

  private long readyMs(Progress stage) {
    long freeMs = app.amStartMs;
    for (int earlier : stage.spec.after()) {
      freeMs = Math.max(freeMs, stages.get(earlier).finishedMs);
    }
    return freeMs == Setup.NEVER ? freeMs : freeMs + stage.spec.delayMs();
  }

  private void pauseUntil(long timeMs) {
    if (timeMs > SimClock.nowMs() && timeMs != Setup.NEVER) {
      pausedUntilMs = Math.max(pausedUntilMs, timeMs);
    }
  }

  /** Starts the stage's first waiting task in the slot; false if none waits. */
  boolean start(Slot slot) {
    Progress stage = stages.get(slot.kind);
    slot.task = stage.waiting.nextSetBit(0);
    if (slot.task < 0) {
      return false;
    }
    stage.fresh--;
    stage.waiting.clear(slot.task);
    slot.startedMs = SimClock.nowMs();
    slot.dueMs = slot.startedMs + stage.spec.durationsMs()[slot.task];
    return true;
  }

  boolean done() {
    for (Progress stage : stages) {
      if (stage.finishedMs == Setup.NEVER) {
        return false;
      }
    }
    return SimClock.nowMs() >= earliestEndMs;
  }
}
