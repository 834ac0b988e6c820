package headroom.reports.tables;

import java.util.Locale;

/** The CSV files of a run. */
public enum ResultTable {
  /** Absent if the run was told to leave it out. */
  CONTAINERS,
  APPS,
  WAITS,
  /** Only of the worst-served applications. The results of 1.0.0 lack it. */
  WAIT_SPANS,
  QUEUES,
  USERS,
  CLUSTER,
  CAUSES,
  /** Present only if nodes drain, are autoscaled or are spot nodes. */
  NODES,
  /** Present only if nodes have prices. */
  COSTS,
  /** Present only if the scheduler logs its offers. */
  OFFERS,
  /** Present only if the scheduler makes offers. */
  OFFER_COUNTS;

  public String fileName() {
    return name().toLowerCase(Locale.ROOT) + ".csv";
  }
}
