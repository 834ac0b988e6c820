package headroom.models.mesos.allocator;

import headroom.engine.resources.MutableResources;
import headroom.models.mesos.allocator.Agent.StaticReservation;
import headroom.models.mesos.config.AllocatorSettings;

/** Moves resources between agents and frameworks, and keeps every total that depends on them. */
final class MesosAccounting {
  final ShareSorter sorter;
  final Quotas quotas;
  private final MutableResources total;

  MesosAccounting(AllocatorSettings settings, Role root) {
    sorter = new ShareSorter(settings, root);
    quotas = new Quotas(settings.types().count());
    total = new MutableResources(settings.types().count());
  }

  /** Adds or removes an agent on which nothing is held. */
  void setPresent(Agent agent, boolean present) {
    int sign = present ? 1 : -1;
    agent.offered = present;
    total.add(agent.capacity, sign);
    sorter.setTotal(total);
    quotas.available.add(agent.free.unreserved, sign);
    for (StaticReservation reservation : agent.reservations) {
      reservation.role().hasReservations = true;
      reservation.role().idleReserved.add(reservation.amount(), sign);
      reservation.role().topLevel.charged.add(reservation.amount(), sign);
    }
  }

  void allocate(AllocatorClient client, Agent agent, AgentResources amount) {
    changeFree(client, agent, amount, -1);
    sorter.allocate(client, amount.sum());
  }

  void recover(AllocatorClient client, Agent agent, AgentResources amount) {
    changeFree(client, agent, amount, 1);
    sorter.recover(client, amount.sum());
  }

  private void changeFree(AllocatorClient client, Agent agent, AgentResources amount, int sign) {
    agent.free.add(amount, sign);
    quotas.available.add(amount.unreserved, sign);
    client.role().topLevel.charged.add(amount.unreserved, -sign);
    for (int i = 0; i < amount.reserved.length; i++) {

      agent.reservations.get(i).role().idleReserved.add(amount.reserved[i], sign);
    }
  }
}
