package headroom.conformance.referee.replay;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.LocalConfigurationProvider;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ExecutionType;
import org.apache.hadoop.yarn.api.records.LogAggregationContext;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.Token;
import org.apache.hadoop.yarn.event.Dispatcher;
import org.apache.hadoop.yarn.event.Event;
import org.apache.hadoop.yarn.event.EventHandler;
import org.apache.hadoop.yarn.server.api.ContainerType;
import org.apache.hadoop.yarn.server.resourcemanager.RMContextImpl;
import org.apache.hadoop.yarn.server.resourcemanager.ahs.RMApplicationHistoryWriter;
import org.apache.hadoop.yarn.server.resourcemanager.metrics.NoOpSystemMetricPublisher;
import org.apache.hadoop.yarn.server.resourcemanager.nodelabels.RMNodeLabelsManager;
import org.apache.hadoop.yarn.server.resourcemanager.placement.PlacementManager;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.AllocationExpirationInfo;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.ContainerAllocationExpirer;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNodeResourceUpdateEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.constraint.AllocationTagsManager;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.SchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.security.NMTokenSecretManagerInRM;
import org.apache.hadoop.yarn.server.resourcemanager.security.RMContainerTokenSecretManager;
import org.jspecify.annotations.Nullable;

/** The ResourceManager's services as the scheduler sees them, without threads, tokens or stores. */
final class StubContext extends RMContextImpl {
  /** Called from inside the scheduler, so it must not call the scheduler. */
  interface Listener {
    void allocated(RMContainer container);

    void ended(RMContainer container);
  }

  /** Events that the scheduler has sent to itself, or through a node. All others are dropped. */
  final Queue<Supplier<SchedulerEvent>> events = new ArrayDeque<>();

  final Map<NodeId, NodeManager> nodes = new HashMap<>();

  StubContext(Configuration conf, Listener listener) throws IOException {
    setYarnConfiguration(conf);
    setConfigurationProvider(new LocalConfigurationProvider());
    setQueuePlacementManager(new PlacementManager());
    setAllocationTagsManager(new AllocationTagsManager(this));
    setRMApplicationHistoryWriter(new RMApplicationHistoryWriter());
    Internals.run(this, "setDispatcher", new SchedulerEventsOnly());
    Internals.run(this, "setContainerAllocationExpirer", new NoExpiry(getDispatcher()));
    Internals.run(this, "setContainerTokenSecretManager", new NoTokens(conf));
    Internals.run(this, "setNMTokenSecretManager", new NMTokenSecretManagerInRM(conf));
    getContainerTokenSecretManager().stop(); // Ends their timers.
    getNMTokenSecretManager().stop();

    RMNodeLabelsManager labels = new RMNodeLabelsManager(); // Never started: no store.
    labels.setRMContext(this);
    labels.init(conf);
    setNodeLabelManager(labels);

    setSystemMetricsPublisher(
        new NoOpSystemMetricPublisher() {
          @Override
          public void containerCreated(RMContainer container, long time) {
            listener.allocated(container);
          }

          @Override
          public void containerFinished(RMContainer container, long time) {
            listener.ended(container);
          }
        });
  }

  /** The real one looks up the local host's name. */
  @Override
  public String getAppProxyUrl(Configuration conf, ApplicationId id) {
    return "";
  }

  @SuppressWarnings("rawtypes")
  private final class SchedulerEventsOnly implements Dispatcher, EventHandler<Event> {
    @Override
    public EventHandler<Event> getEventHandler() {
      return this;
    }

    @Override
    public void register(Class<? extends Enum> type, EventHandler handler) {}

    @Override
    public void handle(Event event) {
      if (event instanceof SchedulerEvent schedulerEvent) {
        events.add(() -> schedulerEvent);
      } else if (event instanceof RMNodeResourceUpdateEvent update) {
        // Another thread handles this, so the node is taken to change after the heartbeat.
        events.add(() -> Objects.requireNonNull(nodes.get(update.getNodeId())).resize(update));
      }
    }
  }

  private static final class NoExpiry extends ContainerAllocationExpirer {
    NoExpiry(Dispatcher dispatcher) {
      super(dispatcher);
    }

    @Override
    public void register(AllocationExpirationInfo container) {}
  }

  private static final class NoTokens extends RMContainerTokenSecretManager {
    NoTokens(Configuration conf) {
      super(conf);
    }

    @Override
    public @Nullable Token createContainerToken(
        ContainerId id,
        int version,
        NodeId node,
        String user,
        Resource size,
        Priority priority,
        long created,
        LogAggregationContext logs,
        String label,
        ContainerType type,
        ExecutionType execution,
        long requestId,
        Set<String> tags) {
      return null;
    }
  }
}
