package headroom.engine.cluster;

import headroom.engine.resources.Resources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Groups nodes by what is free on them, so that "does it fit anywhere?" costs the same on any size
 * of cluster. Nodes that changed are regrouped only when someone asks.
 */
public final class FreeSpace {
  private static final int TRIED_FIRST = 64;

  /** Nodes with the same free resources, all reserved or none. */
  public static final class Kind {
    private final Key key;
    private int nodes;

    private Kind(Key key) {
      this.key = key;
    }

    public Resources free() {
      return key.free;
    }

    public boolean reserved() {
      return key.reserved;
    }

    public int nodes() {
      return nodes;
    }
  }

  private static final class Key {
    final Resources free;
    final boolean reserved;

    Key(Resources free, boolean reserved) {
      this.free = free;
      this.reserved = reserved;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that && reserved == that.reserved && free.equals(that.free);
    }

    @Override
    public int hashCode() {
      return 2 * free.hashCode() + (reserved ? 1 : 0);
    }
  }

  private final Map<Key, Kind> byKey = new HashMap<>();
  private final List<Kind> kinds = new ArrayList<>();
  private final List<Node> stale = new ArrayList<>();

  FreeSpace() {}

  void changed(Node node) {
    if (!node.freeKindStale) {
      node.freeKindStale = true;
      stale.add(node);
    }
  }

  /** Returns whether a node has room. A few that changed lately often save regrouping them all. */
  boolean hasRoom(Resources size, BiPredicate<Resources, Resources> fits, boolean evenIfReserved) {
    for (int i = stale.size() - 1; i >= Math.max(0, stale.size() - TRIED_FIRST); i--) {
      Node node = stale.get(i);
      if (node.present
          && (evenIfReserved || node.reservedBy == null)
          && fits.test(size, node.free)) {
        Collections.swap(stale, i, stale.size() - 1);
        return true;
      }
    }
    List<Kind> all = kinds();
    for (int i = 0; i < all.size(); i++) {
      Kind kind = all.get(i);
      if ((evenIfReserved || !kind.reserved()) && fits.test(size, kind.free())) {
        return true;
      }
    }
    return false;
  }

  List<Kind> kinds() {
    if (!stale.isEmpty()) {
      stale.forEach(this::regroup);
      stale.clear();
      kinds.removeIf(kind -> kind.nodes == 0 && byKey.remove(kind.key) != null);
    }
    return kinds;
  }

  private void regroup(Node node) {
    node.freeKindStale = false;
    if (node.freeKind != null) {
      node.freeKind.nodes--;
      node.freeKind = null;
    }
    if (node.present) {
      boolean reserved = node.reservedBy != null;
      Kind kind = byKey.get(new Key(node.free, reserved));
      if (kind == null) {
        kind = new Kind(new Key(node.free.snapshot(), reserved));
        byKey.put(kind.key, kind);
        kinds.add(kind);
      }
      kind.nodes++;
      node.freeKind = kind;
    }
  }
}
