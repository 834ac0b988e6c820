package headroom.models.capacity;

import headroom.engine.cluster.App;
import headroom.engine.resources.Resources;
import headroom.engine.resources.Tally;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One user's standing in one leaf queue. */
final class User {
  final String name;
  final Leaf leaf;
  final float weight;

  /** By partition. Reservations count as used. */
  final Tally[] used;

  final Tally[] amUsed;
  final float[] usedShare;
  final Tally reservedInDefaultPartition;

  /** The applications that make the user active in Hadoop's eyes. */
  final Set<App> demanders = new HashSet<>();

  /** The applications that await activation, in one line for each size of master. */
  final List<Activation.Line> lines = new ArrayList<>(1);

  int liveApps;
  int pendingApps;
  int activeApps;
  int demandingActiveApps;

  /** Whether Hadoop has a record of the user, and whether that counts among the active ones. */
  boolean enrolled;

  boolean countedActive;

  /** The last visit to the leaf that found the user too far above the limit for any request. */
  long refusedInVisit;

  User(Leaf leaf, String name) {
    this.leaf = leaf;
    this.name = name;
    weight = leaf.config.userWeight(name);
    used = leaf.context.tallyForEachPartition();
    amUsed = leaf.context.tallyForEachPartition();
    usedShare = new float[used.length];
    reservedInDefaultPartition = leaf.context.newTally();
  }

  boolean hasOnlyPendingApps() {
    return pendingApps > 0 && activeApps <= 0;
  }

  /** Returns this user's limit, given that of a user of weight 1. */
  Resources weighted(Resources limit) {
    return weight == 1
        ? limit
        : leaf.context.calculator.multiplyDown(limit, weight, leaf.context.minimum);
  }
}
