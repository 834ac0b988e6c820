package headroom.engine.cluster;

import headroom.engine.nodes.Partition;
import headroom.engine.resources.Resources;
import headroom.engine.spec.Size;

/**
 * A kind of container that an application asks for, as the scheduler takes it.
 *
 * @param kind its rank among the application's kinds of container, or {@link #MASTER}. Where each
 *     task has a container of its own, it is the position of their stage
 * @param name what the tables call its containers
 * @param size what each is allocated, after the scheduler's rounding
 * @param requested what the workload asked for
 */
public record Request(int kind, String name, Resources size, Size requested, Partition partition) {
  /** The kind of a YARN master, and of a Mesos executor. */
  public static final int MASTER = -1;

  public boolean isMaster() {
    return kind == MASTER;
  }
}
