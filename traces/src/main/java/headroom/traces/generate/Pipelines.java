package headroom.traces.generate;

import headroom.engine.spec.Dependencies;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * The pipelines of a workload: the applications that {@code after} joins, in either direction. They
 * go by their positions in the workload, and one that nothing joins is a pipeline of its own.
 */
final class Pipelines {
  /** By position. Empty if the workload has no {@code after}. */
  private final int[] firsts;

  private final BitSet hasLater = new BitSet();

  static Pipelines none() {
    return new Pipelines(new int[0]);
  }

  static Pipelines of(Dependencies dependencies) {
    var pipelines = new Pipelines(IntStream.range(0, dependencies.size()).toArray());
    pipelines.join(dependencies);
    return pipelines;
  }

  private Pipelines(int[] firsts) {
    this.firsts = firsts;
  }

  boolean hasAny() {
    return firsts.length > 0;
  }

  /** Returns the position of the first application of a pipeline. */
  int first(int position) {
    return firsts.length == 0 ? position : firsts[position];
  }

  /** Returns whether more of an application's pipeline follows in the workload. */
  boolean hasLater(int position) {
    return hasLater.get(position);
  }

  private void join(Dependencies dependencies) {
    for (int position = 0; position < firsts.length; position++) {
      for (int other : dependencies.predecessors(position)) {
        int one = root(position);
        int another = root(other);
        firsts[Math.max(one, another)] = Math.min(one, another);
      }
    }
    BitSet seen = new BitSet();
    for (int position = firsts.length - 1; position >= 0; position--) {
      firsts[position] = root(position);
      if (seen.get(firsts[position])) {
        hasLater.set(position);
      }
      seen.set(firsts[position]);
    }
  }

  private int root(int position) {
    int at = position;
    while (firsts[at] != at) {
      firsts[at] = firsts[firsts[at]];
      at = firsts[at];
    }
    return at;
  }
}
