package headroom.engine.cost;

import headroom.engine.cluster.App;
import headroom.engine.cluster.Clock;
import headroom.engine.cluster.Container;
import headroom.engine.input.Warnings;
import headroom.engine.nodes.Node;
import headroom.engine.nodes.NodeState;
import headroom.engine.nodes.Topology;
import headroom.engine.resources.Resources;
import headroom.engine.spec.NodeGroup;
import headroom.engine.work.Task;
import headroom.engine.work.TaskWatcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/**
 * Bills each node from its order until it has left. Where nodes have prices, it also charges each
 * container its dominant share of its node.
 */
public final class Billing implements TaskWatcher {
  private record Payer(String queue, String user) {}

  /** What an application, or all those of a payer, have been charged. */
  private static final class Spent {
    double total;
    double redone;
  }

  private static final Comparator<Payer> BY_NAME =
      Comparator.comparing(Payer::queue).thenComparing(Payer::user);

  private final Clock clock;
  private final Map<String, NodeMeter.GroupCost> groups = new LinkedHashMap<>();
  private final NodeMeter[] meters;
  private final IntPredicate isConsidered;
  private final boolean priced;

  /** The reading of its node's meter when a container was allocated, or a task started. */
  private final Map<Container, Double> containerStarts = new HashMap<>();

  private final Map<Task, Double> taskStarts = new HashMap<>();
  private final Map<App, Spent> liveApps = new HashMap<>();
  private final Map<Payer, Spent> payers = new TreeMap<>(BY_NAME);

  /** A share counts only in the resource types that the scheduler considers. */
  public Billing(Clock clock, Topology topology, IntPredicate isConsidered) {
    this.clock = clock;
    this.isConsidered = isConsidered;
    meters =
        topology.nodes().stream()
            .map(
                node ->
                    new NodeMeter(
                        groups.computeIfAbsent(
                            node.group().name(), name -> new NodeMeter.GroupCost(node.group()))))
            .toArray(NodeMeter[]::new);
    priced = groups.values().stream().anyMatch(group -> group.pricePerMs > 0);
  }

  /** Warns of nodes that a bill would take to be free. */
  public static void checkPrices(List<NodeGroup> groups, Warnings warnings) {
    if (groups.stream().anyMatch(group -> group.price() != null)) {
      groups.stream()
          .filter(group -> group.price() == null)
          .forEach(
              group ->
                  warnings.add(
                      group.location(),
                      "the nodes '"
                          + group.name()
                          + "' have no price, so the cost leaves them out; give them one, or 0"));
    }
  }

  /** Without prices, it needs to hear only of nodes. */
  public boolean isPriced() {
    return priced;
  }

  public void nodeChanged(Node node, NodeState state) {
    meters[node.number()].enter(state, clock.nowMs());
  }

  public void containerOpened(Container container) {
    containerStarts.put(container, meter(container).changeHeld(share(container), 1, clock.nowMs()));
  }

  public void containerClosed(Container container) {
    double share = share(container);
    double reading = meter(container).changeHeld(share, -1, clock.nowMs());
    spent(container.app()).total +=
        share * (reading - Objects.requireNonNull(containerStarts.remove(container)));
  }

  @Override
  public void taskStarted(Task task) {
    taskStarts.put(task, meter(task.container()).read(clock.nowMs()));
  }

  @Override
  public void taskStopped(Task task, boolean isRedone) {
    double startReading = Objects.requireNonNull(taskStarts.remove(task));
    if (isRedone) {
      Container container = task.container();
      spent(container.app()).redone +=
          share(task) * (meter(container).read(clock.nowMs()) - startReading);
    }
  }

  /** The application begins again from the start. Its containers have ended. */
  public void workDiscarded(App app) {
    Spent spent = spent(app);
    spent.redone = spent.total;
  }

  public void appClosed(App app) {
    Spent spent = liveApps.remove(app);
    if (spent != null) {
      Spent payer =
          payers.computeIfAbsent(new Payer(app.queue(), app.spec().user()), none -> new Spent());
      payer.total += spent.total;
      payer.redone += Math.min(spent.total, spent.redone);
    }
  }

  /** Ends the lives of the nodes that are left, once all applications have been closed. */
  public Bill close() {
    Arrays.stream(meters).forEach(meter -> meter.enter(NodeState.ABSENT, clock.nowMs()));
    List<CostItem> items = new ArrayList<>();
    payers.forEach(
        (payer, spent) -> {
          items.add(
              new CostItem(
                  CostItem.Purpose.WORK,
                  payer.queue(),
                  payer.user(),
                  "",
                  spent.total - spent.redone));
          items.add(
              new CostItem(CostItem.Purpose.REDONE, payer.queue(), payer.user(), "", spent.redone));
        });
    groups.forEach(
        (name, group) ->
            group.unheld.forEach(
                (purpose, cost) -> items.add(new CostItem(purpose, "", "", name, cost))));
    return new Bill(
        groups.values().stream().mapToDouble(group -> group.billedMs).sum() / NodeMeter.HOUR_MS,
        groups.values().stream().mapToDouble(group -> group.billedMs * group.pricePerMs).sum(),
        items.stream().filter(item -> item.cost() > 0).toList());
  }

  private double share(Container container) {
    Resources capacity = container.node().fullCapacity();
    double share = 0;
    for (int type = 0; type < capacity.types(); type++) {
      if (capacity.get(type) > 0 && isConsidered.test(type)) {
        share = Math.max(share, (double) container.size().get(type) / (double) capacity.get(type));
      }
    }
    return share;
  }

  /** A task has the part of its container that its cores have. */
  private double share(Task task) {
    Container container = task.container();
    double taskMilliVcores = (double) Math.max(1, task.stage().spec().size().milliVcores());
    // Under Mesos, a task in an executor has a container of no size.
    return container.size().isZero()
        ? taskMilliVcores / (double) Math.max(1, container.node().group().size().milliVcores())
        : share(container)
            * Math.min(
                1,
                taskMilliVcores
                    / (double) Math.max(1, container.request().requested().milliVcores()));
  }

  private NodeMeter meter(Container container) {
    return meters[container.node().number()];
  }

  private Spent spent(App app) {
    return liveApps.computeIfAbsent(app, none -> new Spent());
  }
}
