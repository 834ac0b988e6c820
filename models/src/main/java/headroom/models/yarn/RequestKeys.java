package headroom.models.yarn;

/** Hadoop keeps an attempt's requests in hash tables, whose order reaches some decisions. */
public final class RequestKeys {
  private RequestKeys() {}

  /** Mirrors {@code SchedulerRequestKey.hashCode}; a kind's request priority is its number + 1. */
  public static int hash(int kind) {
    return (int) (31L * 31 * (517_861L * 9511 + kind + 1));
  }
}
