package headroom.models.fair;

import headroom.models.fair.config.Policy;
import java.util.ArrayList;
import java.util.List;

/** Siblings that stay sorted in the order in which a policy offers them a node. */
final class Lineup<T extends Contender> {
  private final Policy policy;
  private final Ranks ranks;
  private final ArrayList<T> members = new ArrayList<>();

  Lineup(Policy policy, Ranks ranks) {
    this.policy = policy;
    this.ranks = ranks;
  }

  int size() {
    return members.size();
  }

  T get(int place) {
    return members.get(place);
  }

  void add(T member) {
    ranks.write(policy, member);
    members.add(firstNotBefore(member), member);
  }

  void remove(T member) {
    members.remove(placeOf(member));
  }

  void removeAt(int place) {
    members.remove(place);
  }

  /** Moves a member whose use or demand has changed. */
  void rerank(T member) {
    int place = placeOf(member);
    ranks.write(policy, member);
    boolean stays =
        (place == 0 || Contender.compare(members.get(place - 1), member) < 0)
            && (place == members.size() - 1
                || Contender.compare(member, members.get(place + 1)) < 0);
    if (!stays) {
      members.remove(place);
      members.add(firstNotBefore(member), member);
    }
  }

  /** Sorts afresh, after the cluster has changed. */
  void rerankAll() {
    List<T> all = List.copyOf(members);
    members.clear();
    all.forEach(this::add);
  }

  @SuppressWarnings("ReferenceEquality") // A contender equals only itself.
  private int placeOf(T member) {
    int place = firstNotBefore(member);
    // The search can go astray among ranks that are not numbers.
    return place < members.size() && members.get(place) == member ? place : members.indexOf(member);
  }

  private int firstNotBefore(T member) {
    int low = 0;
    int high = members.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      int order = Contender.compare(members.get(middle), member);
      if (order == 0) {
        return middle;
      }
      if (order < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
