package headroom.conformance.referee.replay;

import headroom.conformance.referee.input.Job;
import java.util.Objects;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerApplicationAttempt;
import org.jspecify.annotations.Nullable;

/** An application as the ResourceManager knows it: a row of apps.csv. */
final class Application {
  final int number;
  final Job spec;
  String queue;
  String state = "unsubmitted";
  long amStartMs = Slot.NOT_YET;
  long finishMs = Slot.NOT_YET;
  @Nullable Slot master;

  long unmetMs;

  private @Nullable RMApp rmApp;
  private @Nullable SchedulerApplicationAttempt attempt;

  private long unmetSinceMs = Slot.NOT_YET;

  Application(int number, Job spec) {
    this.number = number;
    this.spec = spec;
    queue = spec.queue();
  }

  RMApp rmApp() {
    return Objects.requireNonNull(rmApp);
  }

  SchedulerApplicationAttempt attempt() {
    return Objects.requireNonNull(attempt);
  }

  void newAttempt(RMApp admitted, SchedulerApplicationAttempt next) {
    rmApp = admitted;
    attempt = next;
    state = "waiting";
  }

  void launch(Slot slot) {
    long nowMs = SimClock.nowMs();
    master = slot;
    state = "running";
    slot.startedMs = nowMs;
    if (amStartMs == Slot.NOT_YET) {
      amStartMs = nowMs;
    }
  }

  void close(String finalState) {
    state = finalState;
    finishMs = SimClock.nowMs();
    rmApp = null;
    attempt = null;
  }

  /** Counts the time for which Hadoop holds an unmet request of it, up to now. */
  void countUnmetTime() {
    long nowMs = SimClock.nowMs();
    unmetMs += unmetSinceMs == Slot.NOT_YET ? 0 : nowMs - unmetSinceMs;
    boolean unmet = attempt != null && !attempt.getSchedulerKeys().isEmpty();
    unmetSinceMs = unmet ? nowMs : Slot.NOT_YET;
  }
}
