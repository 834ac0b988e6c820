package headroom.conformance.referee.replay;

import headroom.conformance.referee.input.Amount;
import headroom.conformance.referee.input.Job;
import headroom.conformance.referee.input.Setup;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.metrics2.impl.MetricsSystemImpl;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.security.Groups;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.ContainerState;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.NodeLabel;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.InvalidResourceRequestException;
import org.apache.hadoop.yarn.exceptions.SchedulerInvalidResourceRequestException;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.proto.YarnServiceProtos.SchedulerResourceTypes;
import org.apache.hadoop.yarn.security.YarnAuthorizationProvider;
import org.apache.hadoop.yarn.server.resourcemanager.DecommissioningNodesWatcher;
import org.apache.hadoop.yarn.server.resourcemanager.RMAppManager;
import org.apache.hadoop.yarn.server.resourcemanager.RMServerUtils;
import org.apache.hadoop.yarn.server.resourcemanager.placement.ApplicationPlacementContext;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMAppState;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptImpl;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptState;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainerEventType;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainerImpl;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.AbstractYarnScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.Allocation;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.ContainerUpdates;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.QueueMetrics;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerApplicationAttempt;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.AppAddedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.AppAttemptAddedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.AppAttemptRemovedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.AppRemovedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.SchedulerEvent;
import org.apache.hadoop.yarn.server.security.ApplicationACLsManager;
import org.apache.hadoop.yarn.util.Records;
import org.apache.hadoop.yarn.util.resource.ResourceUtils;
import org.jspecify.annotations.Nullable;

/**
 * Makes the calls that the ResourceManager's state machines make to the scheduler, in their order.
 */
final class Yarn implements AutoCloseable {

  private static final ContainerUpdates NO_UPDATES = new ContainerUpdates();

  final Configuration conf;
  final Driver driver;
  private final StubContext context;
  private final AbstractYarnScheduler<?, ?> scheduler;
  private final Admission admission;
  private final DecommissioningNodesWatcher watcher;
  private final boolean labelsEnabled;

  Yarn(Setup setup, StubContext.Listener listener) throws IOException {
    conf = HadoopConfig.of(setup);
    resetStatics(conf);
    labelsEnabled = YarnConfiguration.areNodeLabelsEnabled(conf);
    context = new StubContext(conf, listener);
    driver = Driver.of(setup.scheduler());
    scheduler = driver.scheduler();
    ReflectionUtils.setConf(scheduler, conf);
    scheduler.setRMContext(context);
    context.setScheduler(scheduler);
    if (labelsEnabled) {
      label(setup);
    }
    scheduler.init(conf); // Never started: that would only start its threads.
    // As in a ResourceManager that is past its first seconds.
    scheduler.getNodeTracker().setForceConfiguredMaxAllocation(false);
    driver.init();
    admission = new Admission();
    watcher = new DecommissioningNodesWatcher(context);
    watcher.stop(); // Ends its timer, which only looks for nodes without heartbeats.
  }

  private static void resetStatics(Configuration conf) {
    SimClock.set(0);
    ResourceUtils.resetResourceTypes(conf);
    DefaultMetricsSystem.setMiniClusterMode(true);
    DefaultMetricsSystem.setInstance(new MetricsSystemImpl());
    QueueMetrics.clearQueueMetrics();
    YarnAuthorizationProvider.destroy();
    Groups.getUserToGroupsMappingServiceWithLoadedConfiguration(conf);
    UserGroupInformation.setConfiguration(conf);
  }

  private void label(Setup setup) throws IOException {
    for (Setup.Machine node : setup.machines()) {
      if (node.label() != null) {
        boolean exclusive = !setup.nonExclusiveLabels().contains(node.label());
        context
            .getNodeLabelManager()
            .addToCluserNodeLabels(List.of(NodeLabel.newInstance(node.label(), exclusive)));
        context
            .getNodeLabelManager()
            .addLabelsToNode(Map.of(NodeId.newInstance(node.name(), 0), Set.of(node.label())));
      }
    }
    context.events.clear();
  }

  NodeManager newNode(Setup.Machine machine) {
    var node = new NodeManager(machine.name(), resource(machine.size()), context);
    context.nodes.put(node.getNodeID(), node);
    watcher.remove(node.getNodeID());
    return node;
  }

  /** Shows Hadoop's watcher a heartbeat, and returns whether it releases the node. */
  boolean releases(NodeManager node) {
    watcher.update(node, node.status());
    return watcher.checkReadyToBeDecommissioned(node.getNodeID());
  }

  void recommission(NodeManager node) {
    watcher.remove(node.getNodeID());
    send(node.recommission());
  }

  /** Hands the scheduler an event, and then those that it has sent to itself. */
  void send(SchedulerEvent event) {
    scheduler.handle(event);
    drain();
  }

  void drain() {
    while (!context.events.isEmpty()) {
      scheduler.handle(context.events.remove().get());
    }
  }

  /** Places, checks and admits an application. Returns null if it is rejected. */
  @Nullable RMApp submit(int number, Job spec) {
    ApplicationId id = ApplicationId.newInstance(0, number);
    ApplicationSubmissionContext submission = Records.newRecord(ApplicationSubmissionContext.class);
    submission.setApplicationId(id);
    submission.setApplicationName(spec.id());
    submission.setQueue(spec.queue());
    submission.setMaxAppAttempts(conf.getInt(YarnConfiguration.RM_AM_MAX_ATTEMPTS, 2));
    submission.setAMContainerSpec(Records.newRecord(ContainerLaunchContext.class));
    submission.setAMContainerResourceRequests(
        List.of(request(0, spec.am().size(), spec.am().label(), 1)));
    if (spec.priority() != null) {
      submission.setPriority(Priority.newInstance(spec.priority()));
    }
    try {
      admission.submit(submission, spec.user());
    } catch (YarnException | IndexOutOfBoundsException rejected) {
      // The latter is what 3.3 sends the client for %primary_group if the user has no group.
      return null;
    }
    RMApp app = Objects.requireNonNull(context.getRMApps().get(id));
    send(
        new AppAddedSchedulerEvent(
            app.getUser(),
            submission,
            false,
            app.getApplicationPriority(),
            (ApplicationPlacementContext) Internals.get(app, "placementContext")));
    if (!scheduler.getSchedulerApplications().containsKey(id)) {
      context.getRMApps().remove(id);
      return null;
    }
    return app;
  }

  /** Adds a new attempt and asks for its AM's container. */
  SchedulerApplicationAttempt startAttempt(RMApp app) {
    Internals.run(app, "createNewAttempt");
    ApplicationAttemptId id = attemptId(app);
    send(new AppAttemptAddedSchedulerEvent(id, false));
    ResourceRequest am = app.getAMResourceRequests().get(0);
    am.setNumContainers(1);
    if (am.getNodeLabelExpression() == null) { // This submission has created the queue.
      am.setNodeLabelExpression(
          scheduler.getApplicationAttempt(id).getQueue().getDefaultNodeLabelExpression());
    }
    allocate(app, app.getAMResourceRequests(), List.of());
    return scheduler.getApplicationAttempt(id);
  }

  /** Takes over the container just allocated for the AM. */
  void launchMaster(RMApp app) {
    Container container = allocate(app, List.of(), List.of()).getContainers().get(0);
    ((RMAppAttemptImpl) app.getCurrentAppAttempt()).setMasterContainer(container);
    ((RMContainerImpl) scheduler.getRMContainer(container.getId())).setAMContainer(true);
  }

  /** Checks a master's requests, as the ResourceManager does before the scheduler sees them. */
  boolean areValid(RMApp app, List<ResourceRequest> asks) {
    try {
      if (!asks.isEmpty()) {
        RMServerUtils.normalizeAndValidateRequests(
            asks,
            scheduler.getMaximumResourceCapability(app.getQueue()),
            app.getQueue(),
            scheduler,
            context,
            labelsEnabled);
      }
      return true;
    } catch (InvalidResourceRequestException e) {
      return false;
    }
  }

  /** One AM heartbeat. Returns null if the scheduler refuses a request. */
  @Nullable Allocation heartbeat(
      RMApp app, List<ResourceRequest> asks, List<ContainerId> released) {
    try {
      return allocate(app, asks, released);
    } catch (SchedulerInvalidResourceRequestException e) {
      return null;
    }
  }

  private Allocation allocate(RMApp app, List<ResourceRequest> asks, List<ContainerId> released) {
    return scheduler.allocate(attemptId(app), asks, null, released, null, null, NO_UPDATES);
  }

  /** Returns whether a master that registers is told to count vcores too. */
  boolean countsVcores() {
    return scheduler.getSchedulingResourceTypes().contains(SchedulerResourceTypes.CPU);
  }

  /** Frees a container as a node's report of its exit does. */
  void complete(RMContainer container) {
    scheduler.completedContainer(
        container,
        ContainerStatus.newInstance(container.getContainerId(), ContainerState.COMPLETE, "", 0),
        RMContainerEventType.FINISHED);
    scheduler
        .getSchedulerNode(container.getNodeId())
        .releaseContainer(container.getContainerId(), true);
    drain();
  }

  /** Removes the current attempt, which kills its remaining containers. */
  void endAttempt(RMApp app, boolean success) {
    send(
        new AppAttemptRemovedSchedulerEvent(
            attemptId(app),
            success ? RMAppAttemptState.FINISHED : RMAppAttemptState.FAILED,
            false));
  }

  void endApplication(RMApp app, boolean success) {
    send(
        new AppRemovedSchedulerEvent(
            app.getApplicationId(), success ? RMAppState.FINISHED : RMAppState.FAILED));
    context.getRMApps().remove(app.getApplicationId());
  }

  static ResourceRequest request(int priority, Amount size, @Nullable String label, int count) {
    return ResourceRequest.newInstance(
        Priority.newInstance(priority), ResourceRequest.ANY, resource(size), count, true, label);
  }

  private static Resource resource(Amount size) {
    Resource resource = Resource.newInstance(size.memoryMb(), size.vcores());
    size.other().forEach(resource::setResourceValue);
    return resource;
  }

  private static ApplicationAttemptId attemptId(RMApp app) {
    return app.getCurrentAppAttempt().getAppAttemptId();
  }

  @Override
  public void close() {
    scheduler.stop();
  }

  /** The ResourceManager's own placement, validation and normalisation of a submission. */
  private final class Admission extends RMAppManager {
    Admission() {
      super(context, Yarn.this.scheduler, null, new ApplicationACLsManager(conf), conf);
    }

    void submit(ApplicationSubmissionContext submission, String user) throws YarnException {
      submitApplication(submission, SimClock.nowMs(), UserGroupInformation.createRemoteUser(user));
    }
  }
}
