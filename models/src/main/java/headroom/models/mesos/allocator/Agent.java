package headroom.models.mesos.allocator;

import headroom.engine.resources.Resources;
import headroom.models.mesos.config.AllocatorSettings;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A machine whose resources are offered. */
public final class Agent {
  /** The part of an agent that only one role and its descendants are offered. */
  public record StaticReservation(Role role, Resources amount) {}

  private final int number;
  private final boolean keptForGpuFrameworks;
  private final Resources zero;
  final Resources capacity;

  /** The deepest role's first, which is the order in which a launch draws on them. */
  final List<StaticReservation> reservations;

  final AgentResources free;

  /**
   * Where a candidate, which is what a role could be offered, is worked out. Agents with as many
   * reservations share it.
   */
  final AgentResources scratch;

  final OfferFilters filters;

  /** Whether it is present and not draining. */
  boolean offered;

  /** Its offers in the round that is open, as a chain from the last one. */
  @Nullable Offer openOffer;

  @Nullable Offer lastOffer;

  /** What each launch drew from each reservation. It stays empty without reservations. */
  final Map<Long, AgentResources> draws = new HashMap<>();

  Agent(
      int number,
      Resources capacity,
      List<StaticReservation> reservations,
      AgentResources scratch,
      AllocatorSettings settings) {
    this.number = number;
    this.capacity = capacity;
    this.reservations =
        reservations.stream()
            .sorted(Comparator.comparingInt(reservation -> -reservation.role().path().length()))
            .toList();
    keptForGpuFrameworks =
        settings.filteredGpuType() >= 0 && capacity.get(settings.filteredGpuType()) > 0;
    zero = settings.types().zero();
    this.scratch = scratch;
    filters = new OfferFilters(scratch.packedLength());
    free = emptySet();
    free.unreserved.set(capacity);
    for (int i = 0; i < free.reserved.length; i++) {
      free.reserved[i].set(this.reservations.get(i).amount());
      free.unreserved.subtract(free.reserved[i]);
    }
  }

  public int number() {
    return number;
  }

  public List<StaticReservation> reservations() {
    return reservations;
  }

  /** Returns what is free of the reservation at that place in {@link #reservations}. */
  public Resources freeReserved(int place) {
    return free.reserved[place];
  }

  /** Returns whether the GPU filter keeps the whole agent from a framework. */
  public boolean isKeptFrom(AllocatorClient client) {
    return keptForGpuFrameworks && !client.gpuCapable;
  }

  /** Returns the last offer of it that was answered. */
  public @Nullable Offer lastOffer() {
    return lastOffer;
  }

  boolean isKeptForGpuFrameworks() {
    return keptForGpuFrameworks;
  }

  AgentResources emptySet() {
    return new AgentResources(capacity.types(), reservations.size());
  }

  /** Fills in the reserved part of a candidate: the role's own, and if asked its ancestors'. */
  void copyFreeReservations(Role role, boolean inherited, AgentResources candidate) {
    for (int i = 0; i < candidate.reserved.length; i++) {
      Role owner = reservations.get(i).role();
      candidate.reserved[i].set(
          (inherited ? role.isWithin(owner) : role == owner) ? free.reserved[i] : zero);
    }
  }

  /** Returns the offer that a framework already has of it in this round, if any. */
  @Nullable Offer offerTo(AllocatorClient client) {
    Offer offer = openOffer;
    while (offer != null && offer.client() != client) {
      offer = offer.earlierOfAgent;
    }
    return offer;
  }
}
