package headroom.models.fair;

import headroom.engine.resources.Resources;
import headroom.models.calculator.Calculator;
import headroom.models.fair.config.Policy;
import java.util.Arrays;
import java.util.Comparator;

/** Turns the comparators of Hadoop's three policies into figures that can be kept and sorted by. */
final class Ranks {
  private static final int NEEDY = 0;
  private static final int SATISFIED = 2;
  private static final int WITHOUT_DEMAND = 3;

  private final Resources cluster;
  private final float[] shares;
  private final Integer[] typesByShare;
  private final Comparator<Integer> largestShareFirst;

  /** Takes a live view of the cluster's total. */
  Ranks(Resources cluster) {
    this.cluster = cluster;
    float[] sharesByType = new float[cluster.types()];
    shares = sharesByType;
    typesByShare = new Integer[cluster.types()];
    largestShareFirst = (a, b) -> (int) Math.signum(sharesByType[b] - sharesByType[a]);
  }

  /** Brings a contender's rank up to date. Under fifo all ranks tie, and the start decides. */
  void write(Policy policy, Contender contender) {
    if (policy == Policy.FAIR) {
      byMemory(contender);
    } else if (policy == Policy.DRF && cluster.types() == 2) {
      byDominantOfTwo(contender);
    } else if (policy == Policy.DRF) {
      byDominantOfMany(contender);
    }
  }

  /** Returns whether its rank can hold 0 / 0, which makes Hadoop's order depend on how it sorts. */
  boolean canBeUndefined(Policy policy, Contender contender) {
    if (policy != Policy.DRF) {
      return false;
    }
    Calculator calculator = policy.calculator();
    boolean partialMinimum =
        !contender.minimum().isZero() && !calculator.allPositive(contender.minimum());
    return contender.weight() <= 0 || partialMinimum || !calculator.allPositive(cluster);
  }

  private static void byMemory(Contender contender) {
    long usedMb = contender.used.memoryMb();
    long demandMb = contender.demand.memoryMb();
    long owedMb = Math.min(contender.minimum().memoryMb(), demandMb);
    double weight = contender.weight();
    contender.rank[0] =
        usedMb < owedMb ? (double) usedMb / owedMb : demandMb > 0 ? SATISFIED : WITHOUT_DEMAND;
    contender.rank[1] = weight > 0 ? 0 : 1 - weight;
    contender.rank[2] = weight > 0 ? usedMb / weight : (double) usedMb;
  }

  private void byDominantOfTwo(Contender contender) {
    Resources used = contender.used;
    double memory = (double) used.memoryMb() / cluster.memoryMb();
    double vcores = (double) used.vcores() / cluster.vcores();
    int dominant = vcores > memory ? Resources.VCORES : Resources.MEMORY;
    Resources minimum = contender.minimum();
    boolean needy = used.get(dominant) < minimum.get(dominant);
    memory = needy ? (double) used.memoryMb() / minimum.memoryMb() : memory / contender.weight();
    vcores = needy ? (double) used.vcores() / minimum.vcores() : vcores / contender.weight();
    contender.rank[0] = needy ? NEEDY : SATISFIED;
    contender.rank[1] = dominant == Resources.MEMORY ? memory : vcores;
    contender.rank[2] = dominant == Resources.MEMORY ? vcores : memory;
  }

  /** With more than two types Hadoop computes in float precision. */
  private void byDominantOfMany(Contender contender) {
    Resources used = contender.used;
    int dominant = Resources.MEMORY;
    for (int type = 0; type < shares.length; type++) {
      shares[type] = (float) used.get(type) / (float) cluster.get(type);
      dominant = shares[type] > shares[dominant] ? type : dominant;
      typesByShare[type] = type;
    }
    Arrays.sort(typesByShare, largestShareFirst);
    Resources minimum = contender.minimum();
    boolean needy = used.get(dominant) < minimum.get(dominant);
    contender.rank[0] = needy ? NEEDY : SATISFIED;
    for (int place = 0; place < shares.length; place++) {
      int type = typesByShare[place];
      contender.rank[place + 1] =
          needy
              ? (float) used.get(type) / (float) minimum.get(type)
              : shares[type] / contender.weight();
    }
  }
}
