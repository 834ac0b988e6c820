package headroom.models.capacity.ordering;

/** By priority, then in order of submission. */
public final class FifoOrder implements AppOrder {
  @Override
  public String name() {
    return "fifo";
  }

  @Override
  public double rank(AppView app) {
    return -(long) app.priority();
  }

  @Override
  public boolean followsUse() {
    return false;
  }
}
