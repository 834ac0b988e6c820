package headroom.models.mesos.allocator;

import headroom.engine.spec.Scenario;
import java.util.ArrayList;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** The decline filters on one agent. Those that have ended are used again. */
final class Filters {
  /** Resources that one framework has refused. */
  static final class Filter {
    private final ResourceSet refused;
    private Client client;
    private int generation;
    private long endMs;
    private @Nullable Filter nextOfClient;

    private Filter(Client client, ResourceSet refused) {
      this.client = client;
      this.refused = refused;
    }

    private boolean applies(long nowMs) {
      return nowMs < endMs && generation == client.filterGeneration;
    }
  }

  private static final long LONGEST_REFUSAL_MS = 365 * 86_400_000L;

  private final ArrayList<Filter> filters = new ArrayList<>();
  private int inUse;

  /** Returns the first time at which a filter that is set now no longer applies. */
  static long endMs(long nowMs, long refuseMs, long intervalMs) {
    long nextPeriodicRoundMs = (nowMs / intervalMs + 1) * intervalMs;
    return Math.max(
        nowMs + Math.max(Math.min(refuseMs, LONGEST_REFUSAL_MS), intervalMs),
        nextPeriodicRoundMs + 1);
  }

  /** Returns whether a filter of the framework covers a candidate, on the agent of that visit. */
  static boolean covers(Client client, long visit, ResourceSet candidate) {
    if (client.filtersVisit == visit) {
      for (Filter filter = client.filters; filter != null; filter = filter.nextOfClient) {
        if (candidate.fitsIn(filter.refused)) {
          return true;
        }
      }
    }
    return false;
  }

  void add(Client client, ResourceSet refused, long endMs) {
    if (inUse == filters.size()) {
      filters.add(
          new Filter(client, new ResourceSet(refused.unreserved.types(), refused.reserved.length)));
    }
    Filter filter = filters.get(inUse++);
    filter.client = client;
    filter.generation = client.filterGeneration;
    filter.endMs = endMs;
    filter.refused.set(refused);
  }

  /**
   * Drops the filters that have ended and hands the others to their frameworks, so that {@link
   * #covers} need not search. Returns when the first of them ends.
   */
  long visit(long visit, long nowMs) {
    long firstEndMs = Scenario.NEVER;
    for (int i = inUse - 1; i >= 0; i--) {
      Filter filter = filters.get(i);
      if (filter.applies(nowMs)) {
        Client client = filter.client;
        filter.nextOfClient = client.filtersVisit == visit ? client.filters : null;
        client.filters = filter;
        client.filtersVisit = visit;
        firstEndMs = Math.min(firstEndMs, filter.endMs);
      } else {
        Collections.swap(filters, i, --inUse);
      }
    }
    return firstEndMs;
  }

  /** Returns until when a framework's filters cover a candidate; {@code nowMs} if none does. */
  long coveredUntilMs(Client client, ResourceSet candidate, long nowMs) {
    long untilMs = nowMs;
    for (int i = 0; i < inUse; i++) {
      Filter filter = filters.get(i);
      if (filter.client == client && filter.applies(nowMs) && candidate.fitsIn(filter.refused)) {
        untilMs = Math.max(untilMs, filter.endMs);
      }
    }
    return untilMs;
  }
}
