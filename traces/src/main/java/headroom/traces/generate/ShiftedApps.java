package headroom.traces.generate;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.ConfKey;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.AppStream;
import headroom.engine.spec.TimingShift;
import headroom.engine.spec.Workload;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A workload under a {@link TimingShift}. Its tasks and its deadlines stay as they are. */
public final class ShiftedApps implements AppStream {
  /** Between recordings of one timetable, submissions and start-ups differed by about this much. */
  private static final long LARGEST_SHIFT_MS = 1000;

  private static final List<ConfKey> STARTUPS =
      List.of(ConfKey.MASTER_STARTUP, ConfKey.EXECUTOR_STARTUP, ConfKey.TEZ_CONTAINER_STARTUP);

  private record Numbered(AppSpec app, long order) {}

  private final AppStream source;
  private final TimingShift shift;
  private final PriorityQueue<Numbered> held =
      new PriorityQueue<>(
          Comparator.comparingLong((Numbered each) -> each.app.submitMs())
              .thenComparingLong(Numbered::order));
  private long read;

  /** No application that is still to be read comes before this. */
  private long safeUntilMs;

  private ShiftedApps(AppStream source, TimingShift shift) {
    this.source = source;
    this.shift = shift;
  }

  public static Workload of(Workload workload, TimingShift shift) {
    return shift.isNone() ? workload : () -> new ShiftedApps(workload.open(), shift);
  }

  @Override
  public @Nullable AppSpec next() {
    while (safeUntilMs != Long.MAX_VALUE
        && (held.isEmpty() || held.element().app.submitMs() > safeUntilMs)) {
      AppSpec app = source.next();
      safeUntilMs = app == null ? Long.MAX_VALUE : app.submitMs();
      if (app != null) {
        held.add(new Numbered(shifted(app), read++));
      }
    }
    return held.isEmpty() ? null : held.remove().app;
  }

  @Override
  public void close() {
    source.close();
  }

  /** It is never submitted earlier, which could be before its reservation or its nodes exist. */
  private AppSpec shifted(AppSpec app) {
    SplittableRandom random = shift.random(app.id().hashCode()).split();
    AppSpec later =
        app.resubmitted(app.id(), app.submitMs() + random.nextLong(LARGEST_SHIFT_MS), app.queue())
            .withDeadline(app.deadlineMs());
    Map<String, String> conf = new TreeMap<>(app.conf());
    for (ConfKey startup : STARTUPS) {
      double direction = random.nextDouble(-1, 1);
      if (conf.containsKey(startup.property())) {
        long ms = AppConf.of(app).timeoutMs(startup, 0);
        // As often shorter as longer, so that the work is the same on average.
        conf.put(
            startup.property(),
            (ms + Math.round(direction * (double) Math.min(LARGEST_SHIFT_MS, ms / 2))) + "ms");
      }
    }
    return later.withConf(Collections.unmodifiableMap(conf));
  }
}
