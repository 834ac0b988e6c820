package headroom.reports.stats;

import java.util.ArrayList;
import java.util.List;

/**
 * The measures of every application, in 48 bytes each. An entry is linked to the previous one of
 * its queue and of its user, so that a group need only remember its latest.
 */
final class AppMeasures {
  static final int NONE = -1;

  /** The two lists that each entry is on. */
  enum Chain {
    QUEUE,
    USER
  }

  private static final Measure[] MEASURES = Measure.values();
  private static final int CHAINS = 2;

  /** Blocks never move, so growing needs no second copy. */
  private static final int BLOCK = 1024;

  private final List<double[]> values = new ArrayList<>();
  private final List<int[]> links = new ArrayList<>();
  private int size;

  /** Adds an application and returns its entry. */
  int add(AppOutcome app, int previousOfQueue, int previousOfUser) {
    if (size % BLOCK == 0) {
      values.add(new double[BLOCK * MEASURES.length]);
      links.add(new int[BLOCK * CHAINS]);
    }
    int place = size % BLOCK;
    for (Measure measure : MEASURES) {
      values.get(size / BLOCK)[place * MEASURES.length + measure.ordinal()] = measure.of(app);
    }
    int[] block = links.get(size / BLOCK);
    block[place * CHAINS + Chain.QUEUE.ordinal()] = previousOfQueue;
    block[place * CHAINS + Chain.USER.ordinal()] = previousOfUser;
    return size++;
  }

  /** Copies one measure of a whole chain to {@code into} from {@code at}, and returns the end. */
  int copy(Measure measure, Chain chain, int latest, double[] into, int at) {
    int end = at;
    for (int entry = latest;
        entry != NONE;
        entry = links.get(entry / BLOCK)[entry % BLOCK * CHAINS + chain.ordinal()]) {
      into[end++] = values.get(entry / BLOCK)[entry % BLOCK * MEASURES.length + measure.ordinal()];
    }
    return end;
  }
}
