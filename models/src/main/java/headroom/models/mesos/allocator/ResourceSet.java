package headroom.models.mesos.allocator;

import headroom.engine.resources.Resources;
import headroom.engine.resources.Tally;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Resources of one agent: an unreserved amount, and one for each of the agent's reservations. */
final class ResourceSet {
  private static final Tally[] NO_RESERVATIONS = {};

  final Tally unreserved;
  final Tally[] reserved;

  /** Null without reservations, where the unreserved amount is the sum. */
  private final @Nullable Tally sum;

  ResourceSet(int types, int reservations) {
    unreserved = new Tally(types);
    reserved = reservations == 0 ? NO_RESERVATIONS : new Tally[reservations];
    Arrays.setAll(reserved, unused -> new Tally(types));
    sum = reservations == 0 ? null : new Tally(types);
  }

  /** Returns all amounts added up. The result holds until the set changes. */
  Resources sum() {
    if (sum == null) {
      return unreserved;
    }
    sum.set(unreserved);
    for (Tally amount : reserved) {
      sum.add(amount);
    }
    return sum;
  }

  void set(ResourceSet that) {
    unreserved.set(that.unreserved);
    for (int i = 0; i < reserved.length; i++) {
      reserved[i].set(that.reserved[i]);
    }
  }

  void add(ResourceSet that, int sign) {
    unreserved.add(that.unreserved, sign);
    for (int i = 0; i < reserved.length; i++) {
      reserved[i].add(that.reserved[i], sign);
    }
  }

  /** Returns whether it exceeds that set in nothing, reservation by reservation. */
  boolean fitsIn(ResourceSet that) {
    for (int i = 0; i < reserved.length; i++) {
      if (!reserved[i].fitsIn(that.reserved[i])) {
        return false;
      }
    }
    return unreserved.fitsIn(that.unreserved);
  }
}
