package headroom.models.apps.spark;

/** How a driver is tied to its cluster manager. */
public enum SchedulerBackend {
  YARN_CLUSTER,
  YARN_CLIENT,
  /** It follows the Spark of that time, whose dynamic allocation was simpler. */
  MESOS
}
