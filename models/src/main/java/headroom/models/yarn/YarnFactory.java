package headroom.models.yarn;

import headroom.engine.RunInput;
import headroom.engine.Scheduler;
import headroom.engine.SchedulerFactory;
import headroom.engine.cluster.Cluster;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.results.ResultSink;
import headroom.models.fidelity.Fidelity;

/** The base of the factories of YARN's schedulers. */
public abstract class YarnFactory implements SchedulerFactory {
  /** Reads the scheduler's own configuration. */
  protected abstract YarnScheduler scheduler(YarnContext context);

  @Override
  public final ResourceTypes resourceTypes(RunInput input) {
    return AllocationBounds.resourceTypes(input.scenario().properties());
  }

  @Override
  public final Scheduler create(RunInput input, Cluster cluster, ResultSink sink) {
    Fidelity.warn(input.scenario(), input.warnings());
    YarnContext context = YarnContext.of(input, cluster);
    return new ResourceManager(context, scheduler(context));
  }
}
