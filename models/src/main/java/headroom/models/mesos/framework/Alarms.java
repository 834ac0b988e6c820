package headroom.models.mesos.framework;

import headroom.engine.spec.Scenario;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Wakes frameworks at times of their choice: by time, then in order of submission. */
public final class Alarms {
  /** One framework's time to be woken. */
  final class Alarm {
    private final Framework framework;
    private long dueMs = Scenario.NEVER;

    Alarm(Framework framework) {
      this.framework = framework;
    }

    /** Moves it, or with {@link Scenario#NEVER} clears it. */
    void set(long timeMs) {
      if (timeMs == dueMs) {
        return;
      }
      pending.remove(this);
      dueMs = timeMs;
      if (timeMs != Scenario.NEVER) {
        pending.add(this);
      }
    }
  }

  private final TreeSet<Alarm> pending =
      new TreeSet<>(
          (a, b) ->
              a.dueMs != b.dueMs
                  ? Long.compare(a.dueMs, b.dueMs)
                  : Integer.compare(a.framework.app.number(), b.framework.app.number()));

  public long nextMs() {
    return pending.isEmpty() ? Scenario.NEVER : pending.first().dueMs;
  }

  /** Clears the next alarm that is due and returns its framework, if there is one. */
  public @Nullable Framework poll(long nowMs) {
    if (nextMs() > nowMs) {
      return null;
    }
    Alarm alarm = pending.first();
    alarm.set(Scenario.NEVER);
    return alarm.framework;
  }
}
