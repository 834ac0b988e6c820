package headroom.reports.explain;

import headroom.engine.input.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The applications that one bottleneck held up: how many, and the few that waited longest. */
public final class DelayedApps {
  private static final int KEPT = 3;

  /** One application's time. */
  record Waiter(String app, String user, long unmetMs) {}

  private final List<Waiter> longest = new ArrayList<>();
  private final Set<String> users = new HashSet<>();
  private long apps;
  private long totalMs;

  void add(Waiter waiter) {
    apps++;
    totalMs += waiter.unmetMs();
    users.add(waiter.user());
    longest.add(waiter);
    longest.sort(Comparator.comparingLong(Waiter::unmetMs).reversed());
    if (longest.size() > KEPT) {
      longest.remove(KEPT);
    }
  }

  long apps() {
    return apps;
  }

  int users() {
    return users.size();
  }

  List<Waiter> longest() {
    return List.copyOf(longest);
  }

  long totalMs() {
    return totalMs;
  }

  /** Returns "etl-1 (ana, 5m), etl-2 (bo, 3m)". */
  String longestInWords() {
    return longest.stream()
        .map(
            waiter ->
                "%s (%s, %s)"
                    .formatted(waiter.app(), waiter.user(), Units.formatMs(waiter.unmetMs())))
        .collect(Collectors.joining(", "));
  }
}
