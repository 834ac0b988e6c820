package headroom.models.yarn;

import headroom.engine.RunInput;
import headroom.engine.Scheduler;
import headroom.engine.SchedulerFactory;
import headroom.engine.cluster.Cluster;
import headroom.engine.events.Heartbeats;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.results.ResultSink;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.TimingShift;
import headroom.engine.work.Cgroups;
import headroom.engine.work.TaskRunner;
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
  public final Cgroups cgroups(Scenario scenario) {
    return CgroupProperties.read(scenario);
  }

  @Override
  public final Scheduler create(
      RunInput written, Cluster cluster, TaskRunner tasks, ResultSink sink) {
    var input =
        new RunInput(
            Fidelity.screen(written.scenario(), written.warnings()),
            written.workload(),
            written.plugins(),
            written.warnings(),
            written.everyHeartbeat());
    CgroupProperties.warn(input.scenario(), input.warnings());
    var settings = YarnSettings.read(input.scenario(), cluster.topology().types());
    var heartbeats =
        new Heartbeats(
            cluster.topology().nodes().size(),
            settings.nodeHeartbeatMs(),
            input.everyHeartbeat(),
            TimingShift.of(input.scenario().options()));
    var context =
        new YarnContext(
            input, settings, cluster, heartbeats, new MasterHeartbeats(cluster.clock()));
    return new ResourceManager(context, scheduler(context), tasks);
  }
}
