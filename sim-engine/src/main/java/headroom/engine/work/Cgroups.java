package headroom.engine.work;

import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Size;

/**
 * How a node divides its cores among containers.
 *
 * @param percentOfCores the part of a node's cores that all its containers together may use
 * @param booksVcores whether a container is granted the vcores that it asks for, and not always one
 */
public record Cgroups(Mode mode, int percentOfCores, boolean booksVcores) {
  public static final String STRICT_PROPERTY =
      "yarn.nodemanager.linux-container-executor.cgroups.strict-resource-usage";
  public static final Cgroups NONE = new Cgroups(Mode.NONE, 100, true);

  /** What a container's vcores mean to the kernel. */
  public enum Mode {
    /** Nothing: all threads are served alike. */
    NONE,
    /** They are its weight when the cores are full. */
    SHARES,
    /** They also cap it, even on an idle node. */
    STRICT
  }

  /** Returns the cores that the containers of one node may use. */
  double cores(NodeGroup group) {
    return (double) group.milliCores() / Size.MILLI * percentOfCores / 100;
  }

  double coresPerMb(NodeGroup group) {
    return cores(group) / (double) group.size().memoryMb();
  }

  /** Returns the cap in cores that each vcore of a container brings; infinite if there is none. */
  double capPerVcore(NodeGroup group) {
    return mode == Mode.STRICT && group.size().milliVcores() > 0
        ? cores(group) * Size.MILLI / (double) group.size().milliVcores()
        : Double.POSITIVE_INFINITY;
  }
}
