package headroom.models.mesos.allocator;

import headroom.engine.resources.Resources;
import headroom.engine.spec.Scenario;
import headroom.models.mesos.allocator.Agent.StaticReservation;
import headroom.models.mesos.config.AllocatorSettings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongPredicate;

/**
 * Mesos's allocator: it holds the agents, roles and frameworks, and starts each round.
 *
 * <p>A round over all agents that offers nothing would do so in any order of agents. So the
 * periodic rounds after it are skipped until something is freed or a filter ends.
 */
public final class MesosAllocator {
  /** The filter key of a suppressed framework, under which nothing is kept. */
  static final long NO_FILTERS = 0;

  private static final Comparator<AllocatorClient> BY_SUBMISSION =
      Comparator.comparingInt(AllocatorClient::number);

  private final AllocatorSettings settings;
  private final boolean everyRound;
  private final Role root;
  private final MesosAccounting accounting;
  private final AllocationRound round;
  private final Map<String, Role> roles = new HashMap<>();
  private final List<Agent> agents = new ArrayList<>();
  private final List<Agent> joined = new ArrayList<>();
  private final Map<Integer, AgentResources> scratchByReservations = new HashMap<>();

  private final Set<Long> filterKeys = new HashSet<>();
  private final LongPredicate isFilterKeyInUse = filterKeys::contains;
  private long lastFilterKey = NO_FILTERS;

  private int gpuCapableClients;
  private boolean roundCaused;

  /** No periodic round before this time can make an offer. */
  private long quietUntilMs;

  /** Makes an allocator that, with {@code everyRound}, skips no round. */
  public MesosAllocator(AllocatorSettings settings, boolean everyRound) {
    this.settings = settings;
    this.everyRound = everyRound;
    root = new Role(null, "", settings);
    accounting = new MesosAccounting(settings, root);
    round = new AllocationRound(settings, root, accounting);
    new TreeSet<>(settings.quotas().keySet())
        .forEach(path -> accounting.quotas.roles().add(role(path)));
  }

  public AllocatorSettings settings() {
    return settings;
  }

  public Quotas quotas() {
    return accounting.quotas;
  }

  /** Returns the role with that path. Roles need no declaring. */
  public Role role(String path) {
    Role role = roles.get(path);
    if (role == null) {
      int slash = path.lastIndexOf('/');
      role = new Role(slash < 0 ? root : role(path.substring(0, slash)), path, settings);
      roles.put(path, role);
    }
    return role;
  }

  /** Returns the weighted share of a role's subtree. */
  public double share(Role role) {
    return accounting.sorter.share(role);
  }

  /** Returns a new agent, which has yet to {@link #join}. */
  public Agent newAgent(int number, Resources capacity, Map<String, Resources> reservedByRole) {
    List<StaticReservation> reservations = new ArrayList<>();
    reservedByRole.forEach(
        (path, amount) -> reservations.add(new StaticReservation(role(path), amount)));
    AgentResources scratch =
        scratchByReservations.computeIfAbsent(
            reservations.size(), count -> new AgentResources(capacity.types(), count));
    Agent agent = new Agent(number, capacity, reservations, scratch, settings);
    agents.add(agent);
    return agent;
  }

  /** Adds an agent, which causes a round over it alone. */
  public void join(Agent agent) {
    accounting.setPresent(agent, true);
    joined.add(agent);
    quietUntilMs = 0;
  }

  /** Removes an agent whose launches have all been released. */
  public void leave(Agent agent) {
    accounting.setPresent(agent, false);
    agent.filters.clear();
    quietUntilMs = 0;
  }

  /** Stops or resumes the offers of an agent. It counts toward shares all the same. */
  public void setActive(Agent agent, boolean active) {
    agent.offered = active;
    quietUntilMs = 0;
  }

  /** Registers a framework, which causes a round. Numbers rise in order of submission. */
  public AllocatorClient register(int number, Role role, boolean gpuCapable) {
    if (role.frameworks++ == 0) {
      accounting.sorter.setAllocations(role.own, 0);
    }
    for (Role above = role.parentRole; above != null; above = above.parentRole) {
      // Mesos makes the "." only when the first child role appears, with the role's whole count.
      if (above.frameworksBelow++ == 0) {
        accounting.sorter.setAllocations(above.own, above.allocations);
      }
    }
    AllocatorClient client = new AllocatorClient(number, role, gpuCapable, settings);
    gpuCapableClients += gpuCapable ? 1 : 0;
    revive(client);
    return client;
  }

  /** Removes a framework whose launches have all been released. */
  public void unregister(AllocatorClient client) {
    suppress(client);
    gpuCapableClients -= client.gpuCapable ? 1 : 0;
    client.role().frameworks--;
    for (Role role = client.role(); role != null; role = role.parentRole) {
      role.frameworksBelow -= role == client.role() ? 0 : 1;
      if (role.frameworks + role.frameworksBelow == 0) {
        accounting.sorter.setAllocations(role, 0);
      }
    }
  }

  /** Makes no more offers to a framework. */
  public void suppress(AllocatorClient client) {
    if (client.listed) {
      accounting.sorter.unlist(client);
      // Only a revive ends suppression, and it drops all filters.
      filterKeys.remove(client.filterKey);
      client.filterKey = NO_FILTERS;
    }
  }

  /** Ends a framework's suppression, drops its filters and causes a round. */
  public void revive(AllocatorClient client) {
    filterKeys.remove(client.filterKey);
    client.filterKey = ++lastFilterKey;
    filterKeys.add(client.filterKey);
    accounting.sorter.list(client);
    roundCaused = true;
  }

  /** Frees what was launched with {@link Offer#take}. */
  public void release(AllocatorClient client, Agent agent, Resources size, long launch) {
    if (agent.reservations.isEmpty()) {
      agent.scratch.unreserved.set(size);
      accounting.recover(client, agent, agent.scratch);
    } else {
      accounting.recover(client, agent, Objects.requireNonNull(agent.draws.remove(launch)));
    }
    quietUntilMs = 0;
  }

  /** Returns the first time after now at which a periodic round could make an offer. */
  public long nextRoundMs(long nowMs) {
    long fromMs = Math.max(nowMs + 1, firstUsefulRoundMs());
    return fromMs == Scenario.NEVER
        ? fromMs
        : -Math.floorDiv(-fromMs, settings.intervalMs()) * settings.intervalMs();
  }

  /**
   * Runs the round that is due, if any. Returns the frameworks that have offers, in order of
   * submission. Their answers take effect at {@link #closeOffers}.
   */
  public List<AllocatorClient> allocate(long nowMs) {
    if (roundCaused
        || (nowMs >= firstUsefulRoundMs() && nowMs > 0 && nowMs % settings.intervalMs() == 0)) {
      round.run(agents, nowMs, gpuCapableClients > 0);
      quietUntilMs = round.offers.isEmpty() ? round.firstFilterEndMs : 0;
    } else if (!joined.isEmpty()) {
      round.run(joined, nowMs, gpuCapableClients > 0);
    } else {
      return List.of();
    }
    roundCaused = false;
    joined.clear();
    round.receivers.sort(BY_SUBMISSION);
    return round.receivers;
  }

  /** Returns the open offers, in the order made. */
  public List<Offer> offers() {
    return round.offers;
  }

  /** Frees what the frameworks have left of their offers, and sets their filters. */
  public void closeOffers() {
    for (Offer offer : round.offers) {
      Agent agent = offer.agent();
      AllocatorClient client = offer.client();
      agent.openOffer = null;
      agent.lastOffer = offer;
      client.offers.clear();
      accounting.recover(client, agent, offer.left);
      if (client.listed && offer.refuseMs() > 0 && !offer.left().isZero()) {
        long endMs = OfferFilters.endMs(offer.timeMs(), offer.refuseMs(), settings.intervalMs());
        agent.filters.add(client.filterKey, offer.left, offer.timeMs(), endMs, isFilterKeyInUse);
      }
    }
    round.receivers.clear();
    round.offers.clear();
  }

  private long firstUsefulRoundMs() {
    if (everyRound) {
      return 0;
    }
    return root.children.size() == 0 ? Scenario.NEVER : quietUntilMs;
  }
}
