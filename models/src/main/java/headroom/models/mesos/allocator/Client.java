package headroom.models.mesos.allocator;

import java.util.ArrayList;
import java.util.List;

/** A registered framework, as the allocator knows it. */
public final class Client extends Contender {
  private final int number;
  private final Role role;
  final boolean gpuCapable;
  final ArrayList<Offer> offers = new ArrayList<>();

  /** It hands them back while it is suppressed. */
  Filters filters = Filters.NONE;

  Client(int number, Role role, boolean gpuCapable, AllocatorSettings settings) {
    super(role.own, "", number, settings.frameworkSorter(), 1, settings.types().count());
    this.number = number;
    this.role = role;
    this.gpuCapable = gpuCapable;
  }

  /** Returns its place in the order of submission. */
  public int number() {
    return number;
  }

  public Role role() {
    return role;
  }

  /** Returns the offers that it has to answer, in the order granted. */
  public List<Offer> offers() {
    return offers;
  }
}
