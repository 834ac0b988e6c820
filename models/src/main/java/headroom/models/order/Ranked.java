package headroom.models.order;

/** An element of a {@link SortedArray}, with a number that settles most comparisons. */
public abstract class Ranked {
  /** Of two different ranks, the lower goes first. With equal ones or NaN, the comparator says. */
  public double rank = Double.NaN;
}
