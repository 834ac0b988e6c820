package headroom.models.mesos.allocator;

/** How the fractions that someone holds of each resource make one share. */
public enum Sorter {
  /** Dominant resource fairness: the largest fraction. */
  DRF,
  /** Asset fairness: their sum. */
  ASSET;

  double combine(double shareSoFar, double fraction) {
    return this == DRF ? Math.max(shareSoFar, fraction) : shareSoFar + fraction;
  }
}
