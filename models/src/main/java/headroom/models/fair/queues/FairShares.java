package headroom.models.fair.queues;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleToLongFunction;

/**
 * Weighted max-min shares of one resource type, with the rounding of Hadoop's {@code
 * ComputeFairShares}.
 */
public final class FairShares {
  private static final int BISECTIONS = 25;

  /** One party to a division. Demand plays no part. */
  public record Participant(float weight, long minimum, long maximum) {
    /** A queue in which nothing runs. */
    static final Participant NONE = new Participant(0, 0, 0);

    boolean isFixed() {
      return maximum <= 0 || weight <= 0;
    }

    long shareAt(double perWeight) {
      if (isFixed()) {
        return maximum <= 0 ? 0 : minimum;
      }
      return (long) Math.min(Math.max(weight * perWeight, (double) minimum), (double) maximum);
    }
  }

  private FairShares() {}

  /** Returns each one's share. Minimums are met even where they add up to more than the total. */
  public static long[] divide(long total, List<Participant> participants) {
    List<Participant> flexible = new ArrayList<>();
    long fixed = 0;
    long most = 0;
    for (Participant participant : participants) {
      if (participant.isFixed()) {
        fixed = saturatedSum(fixed, participant.shareAt(0));
      } else {
        flexible.add(participant);
        most = saturatedSum(most, participant.maximum);
      }
    }
    double perWeight =
        sharePerWeight(Math.min(most, Math.max(total - fixed, 0)), guess -> taken(flexible, guess));
    long[] shares = new long[participants.size()];
    Arrays.setAll(shares, i -> participants.get(i).shareAt(perWeight));
    return shares;
  }

  /** Returns what {@link #divide} gives each of several of weight 1 that have no bounds. */
  static long equalShare(long total, int participants) {
    return participants == 0
        ? 0
        : (long)
            sharePerWeight(
                total,
                guess ->
                    (long) guess > Long.MAX_VALUE / participants
                        ? Long.MAX_VALUE
                        : participants * (long) guess);
  }

  /** Searches for the share of one weight at which the total is taken, erring on the high side. */
  private static double sharePerWeight(long total, DoubleToLongFunction taken) {
    double high = 1;
    while (taken.applyAsLong(high) < total) {
      high *= 2;
    }
    double low = 0;
    for (int step = 0; step < BISECTIONS; step++) {
      double middle = (low + high) / 2;
      long amount = taken.applyAsLong(middle);
      if (amount == total) {
        return middle;
      }
      if (amount < total) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return high;
  }

  private static long taken(List<Participant> participants, double perWeight) {
    long sum = 0;
    for (int i = 0; i < participants.size(); i++) {
      sum = saturatedSum(sum, participants.get(i).shareAt(perWeight));
    }
    return sum;
  }

  private static long saturatedSum(long a, long b) {
    return a + b < 0 ? Long.MAX_VALUE : a + b;
  }
}
