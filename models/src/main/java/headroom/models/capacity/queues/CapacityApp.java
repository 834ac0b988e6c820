package headroom.models.capacity.queues;

import headroom.engine.cluster.App;
import headroom.engine.cluster.Container;
import headroom.engine.cluster.Request;
import headroom.engine.nodes.Partition;
import headroom.engine.resources.Resources;
import headroom.models.apps.AppHeadroom;
import headroom.models.apps.ContainerKind;
import headroom.models.yarn.ApplicationMaster;
import headroom.models.yarn.Refusal;
import headroom.models.yarn.YarnApp;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An admitted application: turns its master's calls into changes to its current attempt. */
public final class CapacityApp implements YarnApp {

  private final CapacityContext context;
  private final ApplicationMaster master;

  private final int priority;
  private final Partition masterPartition;

  private LeafUser user;
  private Request masterRequest;
  private int attempts;
  private @Nullable CapacityAttempt attempt;

  public CapacityApp(
      ApplicationMaster master,
      LeafUser user,
      int priority,
      Request masterRequest,
      Partition masterPartition) {
    context = user.leaf.context;
    this.master = master;
    this.user = user;
    this.priority = priority;
    this.masterRequest = masterRequest;
    this.masterPartition = masterPartition;

    user.leaf.liveApps++;
    user.liveApps++;
  }

  @Override
  public String queue() {
    return user.leaf.config.path;
  }

  @Override
  public Request startAttempt() {
    // The AM limits count the request as it was before this attempt rounds it again.
    attempt = new CapacityAttempt(master, user, priority, ++attempts, masterRequest);
    context.parallelApps.add(attempt);
    masterRequest = context.requests.forAttempt(masterRequest, masterPartition);
    return masterRequest;
  }

  @Override
  public Request validate(ContainerKind kind) throws Refusal {
    try {
      return context.requests.container(master.app().spec(), kind, user.leaf.config);
    } catch (Refusal refusal) {
      // The master is about to end, after which its skipped heartbeats can no longer be counted.
      user.leaf.userLimits.catchUp();
      throw refusal;
    }
  }

  @Override
  public void ask(Request request, int count) {
    attempt().ask(request, count);
    if (master.running()) {
      user.leaf.demandChanged(attempt());
    }
  }

  @Override
  public void allocateCalled() {
    if (attempt().hasMaster) {
      user.leaf.userLimits.refreshFor(attempt());
    }
  }

  /** Mirrors {@code CapacityHeadroomProvider}, which adds up every partition ever asked for. */
  @Override
  public AppHeadroom headroom() {
    CapacityLeaf leaf = user.leaf;
    Resources sum = context.none;
    for (Partition partition : context.topology.partitions()) {
      int number = partition.number();
      if (attempt().everAsked[number]) {
        Resources limit =
            leaf.userLimits.refreshedLimit(user, partition, UserLimits.LimitFor.ACTIVE_USERS);
        sum = sum.plus(leaf.headroom(number, limit, user.usedIn(number)));
      }
    }
    return new AppHeadroom(
        Math.max(0, sum.memoryMb()), sum.vcores(), context.calculator.considers(Resources.VCORES));
  }

  @Override
  public void endAttempt() {
    CapacityAttempt ending = attempt();
    master.killContainers();
    ending.reservations().forEach(context.accounting::cancel);
    ending.withdrawAsks();
    context.parallelApps.remove(ending);
  }

  @Override
  public void end() {
    user.leaf.liveApps--;
    user.leaf.users.appEnded(user, master.app());
  }

  /** Returns the scheduler's record of a live application. */
  public static CapacityApp of(App app) {
    return (CapacityApp) ApplicationMaster.of(app).schedulerApp();
  }

  /** Moves it, with its containers and asks, to another leaf. Its reservations are dropped. */
  public void moveTo(CapacityLeaf target) {
    CapacityAttempt old = attempt();
    List<PendingAsk> asks = List.of(old.pendingAsks);
    old.reservations().forEach(context.accounting::cancel);
    chargeContainers(old, -1);
    old.withdrawAsks();
    context.parallelApps.remove(old);
    end();

    user = target.users.register(user.name);
    user.leaf.liveApps++;
    user.liveApps++;
    context.cluster.move(master.app(), queue());
    CapacityAttempt moved = old.continuedAs(user);
    attempt = moved;
    if (moved.hasMaster) {
      context.parallelApps.addRunning(moved);
    } else {
      context.parallelApps.add(moved);
    }
    chargeContainers(moved, 1);
    asks.forEach(ask -> moved.ask(ask.request, ask.count));
  }

  private void chargeContainers(CapacityAttempt holder, int sign) {
    for (Container container : master.app().containers()) {
      container.group().attach(holder);
      holder.usedIn(container.node().partition().number()).add(container.size(), sign);
      user.leaf.use(holder, container.node().partition(), container.size(), sign);
    }
  }

  CapacityAttempt attempt() {
    return Objects.requireNonNull(attempt);
  }
}
