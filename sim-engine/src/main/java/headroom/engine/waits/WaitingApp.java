package headroom.engine.waits;

import headroom.engine.cluster.App;
import headroom.engine.waits.WaitHistory.CauseChange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One application's time under each reason, and the group that it waits in at present. */
final class WaitingApp {
  final App app;
  final WaitHistory history = new WaitHistory();

  /** Whether it may have to change groups. */
  boolean stale;

  @Nullable WaitGroup group;

  private final Map<WaitReason, Long> msByReason = new TreeMap<>();

  /** The group's times when it joined. */
  private long[] onEntryMs = {};

  private @Nullable CauseChange changeOnEntry;
  private long enteredMs;

  WaitingApp(App app) {
    this.app = app;
  }

  /** Joins a group that has been charged up to now. */
  void enter(WaitGroup entered, long nowMs) {
    changeOnEntry = entered.latestChange;
    enteredMs = nowMs;
    group = entered;
    onEntryMs = new long[entered.times.size()];
    Arrays.setAll(onEntryMs, i -> entered.times.get(i).elapsedMs);
    entered.add(app);
  }

  /** Leaves its group, which has been charged up to now, and takes its own part of that time. */
  void leave(long nowMs) {
    history.add(Objects.requireNonNull(changeOnEntry), enteredMs, nowMs);
    WaitGroup left = Objects.requireNonNull(group);
    for (int i = 0; i < left.times.size(); i++) {
      long ms = left.times.get(i).elapsedMs - (i < onEntryMs.length ? onEntryMs[i] : 0);
      if (ms > 0) {
        msByReason.merge(left.times.get(i).total.reason, ms, Long::sum);
      }
    }
    left.remove(app);
    group = null;
  }

  /** Returns its charges in the order of the causes. */
  List<Charge> charges() {
    List<Charge> charges = new ArrayList<>();
    msByReason.forEach((reason, ms) -> charges.add(new Charge(reason, ms)));
    return charges;
  }
}
