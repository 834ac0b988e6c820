package headroom.models.mesos.allocator;

import headroom.engine.spec.Scenario;
import headroom.models.mesos.config.AllocatorSettings;
import headroom.models.order.SortedArray;
import java.util.ArrayList;
import java.util.List;

/** Makes the offers of a round: first toward guarantees, then by fair share. */
final class AllocationRound {
  private static final int GUARANTEES = 1;
  private static final int FAIR_SHARE = 2;

  private final AllocatorSettings settings;
  private final Role root;
  private final MesosAccounting accounting;
  private final AgentOrder order;
  private final ArrayList<Agent> offerable = new ArrayList<>();

  /** The offers in the order made, and the frameworks that have any. */
  final ArrayList<Offer> offers = new ArrayList<>();

  final ArrayList<AllocatorClient> receivers = new ArrayList<>();

  /** When the first candidate that a filter has stopped will be let through. */
  long firstFilterEndMs;

  private long nowMs;
  private int stage;

  AllocationRound(AllocatorSettings settings, Role root, MesosAccounting accounting) {
    this.settings = settings;
    this.root = root;
    this.accounting = accounting;
    order = new AgentOrder(settings.seed());
  }

  void run(List<Agent> agents, long timeMs, boolean anyGpuCapable) {
    nowMs = timeMs;
    firstFilterEndMs = Scenario.NEVER;
    accounting.quotas.update();
    accounting.sorter.sort();
    offerable.clear();
    for (int i = 0; root.children.size() > 0 && i < agents.size(); i++) {
      Agent agent = agents.get(i);
      if (agent.offered
          && hasEnoughFree(agent)
          && (anyGpuCapable || !agent.isKeptForGpuFrameworks())) {
        offerable.add(agent);
      }
    }
    if (anyGuaranteeIsUnmet()) {
      runStage(GUARANTEES);
    }
    runStage(FAIR_SHARE);
  }

  private boolean anyGuaranteeIsUnmet() {
    for (Role role : accounting.quotas.roles()) {
      if (role.own.listed && role.hasUnmetGuarantee()) {
        return true;
      }
    }
    return false;
  }

  private void runStage(int number) {
    stage = number;
    int[] places = order.shuffle(offerable, nowMs, stage);
    for (int i = 0; i < offerable.size(); i++) {
      Agent agent = offerable.get(places[i]);
      if (hasEnoughFree(agent)) {
        accounting.sorter.sort();
        offerWithin(root, agent);
      }
    }
  }

  /** Walks a role's subtree depth first. Returns whether the agent is used up. */
  private boolean offerWithin(Role role, Agent agent) {
    for (int place = 0; place < role.children.size(); place++) {
      boolean usedUp =
          role.children.get(place) instanceof Role child
              ? (stage == FAIR_SHARE || child.hasUnmetGuarantee()) && offerWithin(child, agent)
              : offerToFrameworks(role, agent);
      if (usedUp) {
        return true;
      }
    }
    return false;
  }

  /** All frameworks of a role have the same candidate, until one of them is offered it. */
  private boolean offerToFrameworks(Role role, Agent agent) {
    SortedArray<SorterNode> frameworks = role.own.children;
    boolean hasCandidate = findCandidate(role, agent);
    for (int place = 0; hasCandidate && place < frameworks.size(); place++) {
      AllocatorClient client = (AllocatorClient) frameworks.get(place);
      if (!agent.isKeptFrom(client) && !isFiltered(client, agent)) {
        allocate(client, agent);
        if (!hasEnoughFree(agent)) {
          return true;
        }
        hasCandidate = findCandidate(role, agent);
      }
    }
    return false;
  }

  /** Puts a role's candidate into the agent's scratch set. Returns whether it is worth an offer. */
  private boolean findCandidate(Role role, Agent agent) {
    AgentResources candidate = agent.scratch;
    if (stage == FAIR_SHARE) {
      accounting.quotas.candidateForFairShare(role, agent.free.unreserved, candidate.unreserved);
    } else if (!accounting.quotas.candidateForGuarantee(
        role, agent.free.unreserved, candidate.unreserved)) {
      return false;
    }
    agent.copyFreeReservations(role, /* inherited= */ stage == FAIR_SHARE, candidate);
    return settings.allocatable(candidate.sum());
  }

  private boolean isFiltered(AllocatorClient client, Agent agent) {
    long untilMs = agent.filters.coveredUntilMs(client.filterKey, agent.scratch, nowMs);
    if (untilMs == OfferFilters.NOT_COVERED) {
      return false;
    }
    firstFilterEndMs = Math.min(firstFilterEndMs, untilMs);
    return true;
  }

  private void allocate(AllocatorClient client, Agent agent) {
    AgentResources candidate = agent.scratch;
    accounting.quotas.consume(client.role(), candidate.unreserved, stage == GUARANTEES);
    accounting.allocate(client, agent, candidate);
    Offer offer = agent.offerTo(client);
    if (offer == null) {
      offer = new Offer(agent, client, stage, nowMs);
      offer.earlierOfAgent = agent.openOffer;
      agent.openOffer = offer;
      if (client.offers.isEmpty()) {
        receivers.add(client);
      }
      client.offers.add(offer);
      offers.add(offer);
    }
    offer.left.add(candidate, 1);
  }

  private boolean hasEnoughFree(Agent agent) {
    return settings.allocatable(agent.free.sum());
  }
}
