package headroom.engine;

import headroom.engine.api.Named;
import headroom.engine.cluster.Cluster;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.results.ResultSink;
import headroom.engine.spec.Scenario;
import headroom.engine.work.Cgroups;
import headroom.engine.work.TaskRunner;

/** A scheduler model, selected by the scenario's {@code scheduler} and found as a service. */
public interface SchedulerFactory extends Named {
  /** Returns the resource types of a run. */
  ResourceTypes resourceTypes(RunInput input);

  /** Returns whether node labels divide the cluster into partitions. */
  boolean partitionsByLabel();

  /** Returns how a scenario's nodes divide their cores among containers. */
  default Cgroups cgroups(Scenario scenario) {
    return Cgroups.NONE;
  }

  /** Reads the configuration, and returns a scheduler for one run on a cluster without nodes. */
  Scheduler create(RunInput input, Cluster cluster, TaskRunner tasks, ResultSink sink);
}
