package headroom.engine.resources;

/** A running total of resources, changed in place so that hot paths make no garbage. */
public final class Tally extends Resources {
  /** Starts at zero. */
  public Tally(int types) {
    super(0, 0, types == FIRST_OTHER ? NO_OTHERS : new long[types - FIRST_OTHER]);
  }

  public Tally(Resources initial) {
    this(initial.types());
    add(initial);
  }

  public void add(Resources amount) {
    add(amount, 1);
  }

  public void add(Resources amount, long times) {
    memoryMb += amount.memoryMb * times;
    vcores += amount.vcores * times;
    for (int i = 0; i < others.length; i++) {
      others[i] += amount.others[i] * times;
    }
  }

  public void subtract(Resources amount) {
    add(amount, -1);
  }

  public void set(Resources amount) {
    memoryMb = amount.memoryMb;
    vcores = amount.vcores;
    for (int i = 0; i < others.length; i++) {
      others[i] = amount.others[i];
    }
  }

  public void set(int type, long amount) {
    switch (type) {
      case MEMORY -> memoryMb = amount;
      case VCORES -> vcores = amount;
      default -> others[type - FIRST_OTHER] = amount;
    }
  }

  @Override
  public Resources snapshot() {
    return of(memoryMb, vcores, others);
  }
}
