package headroom.models.mesos;

import headroom.engine.RunInput;
import headroom.engine.Scheduler;
import headroom.engine.SchedulerFactory;
import headroom.engine.cluster.Cluster;
import headroom.engine.events.Timers;
import headroom.engine.nodes.Node;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.results.ResultSink;
import headroom.engine.spec.Size;
import headroom.engine.work.TaskRunner;
import headroom.models.mesos.allocator.Agent;
import headroom.models.mesos.allocator.MesosAllocator;
import headroom.models.mesos.config.MesosConfig;
import headroom.models.mesos.framework.MesosContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** The scheduler {@code mesos}. */
public final class MesosFactory implements SchedulerFactory {
  @Override
  public String name() {
    return "mesos";
  }

  /** Resources need no declaring: a run has those of its nodes. */
  @Override
  public ResourceTypes resourceTypes(RunInput input) {
    SortedSet<String> others = new TreeSet<>();
    input.scenario().nodes().forEach(group -> others.addAll(group.size().milliOthers().keySet()));
    return ResourceTypes.with(others, Size.MILLI);
  }

  @Override
  public boolean partitionsByLabel() {
    return true;
  }

  @Override
  public Scheduler create(RunInput input, Cluster cluster, TaskRunner tasks, ResultSink sink) {
    var config = new MesosConfig(input.scenario(), cluster.topology().types(), input.warnings());
    var allocator = new MesosAllocator(config.allocator(), input.everyHeartbeat());
    List<Agent> agents = new ArrayList<>();
    for (Node node : cluster.topology().nodes()) {
      agents.add(
          allocator.newAgent(node.number(), node.capacity(), config.reservations(node.group())));
    }
    var context =
        new MesosContext(
            cluster,
            tasks,
            allocator,
            agents,
            new LinkedHashMap<>(),
            new Timers(),
            new Timers(),
            input.warnings(),
            input.everyHeartbeat());
    var queues = new RoleQueues(context, config);
    // Every role has rows from time 0, and a mistake in the last line should not cost a whole run.
    input
        .workload()
        .forEach(
            app -> {
              queues.note(app, input.warnings());
              config.frameworks().check(app);
            });
    return new MesosScheduler(context, config, queues, sink);
  }
}
