package headroom.models.capacity.ordering;

/** The application that uses the least memory first, whatever its priority. */
public final class FairOrder implements AppOrder {
  private static final double LOG_2 = Math.log(2);

  private final boolean sizeBasedWeight;

  public FairOrder() {
    this(false);
  }

  /** With a size-based weight, use counts for less in an application that demands much. */
  public FairOrder(boolean sizeBasedWeight) {
    this.sizeBasedWeight = sizeBasedWeight;
  }

  @Override
  public String name() {
    return "fair";
  }

  @Override
  public double rank(AppView app) {
    double usedMb = (double) app.usedMb();
    return sizeBasedWeight && usedMb != 0
        ? usedMb / (Math.log1p((double) app.demandMb()) / LOG_2)
        : usedMb;
  }

  @Override
  public int breakTie(AppView a, AppView b) {
    int byStart = Long.compare(a.startMs(), b.startMs());
    return byStart != 0 ? byStart : Boolean.compare(a.demandMb() == 0, b.demandMb() == 0);
  }

  @Override
  public boolean followsDemand() {
    return sizeBasedWeight;
  }
}
