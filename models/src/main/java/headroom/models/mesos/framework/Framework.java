package headroom.models.mesos.framework;

import headroom.engine.cluster.App;
import headroom.engine.cluster.AppState;
import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.Container;
import headroom.engine.cluster.Outcome;
import headroom.engine.cluster.Request;
import headroom.engine.spec.Scenario;
import headroom.models.mesos.allocator.Client;
import headroom.models.mesos.allocator.Offer;
import headroom.models.mesos.allocator.Reply;
import headroom.models.mesos.allocator.Role;
import headroom.models.mesos.config.Conf;
import headroom.models.mesos.config.ConfKey;
import headroom.models.mesos.config.FrameworkConfigs;
import headroom.models.mesos.config.SparkOptions;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An application as a Mesos framework: it registers, runs its stages on offers, and finishes. */
public abstract sealed class Framework permits TaskFramework, Spark {
  final Surroundings surroundings;
  final Cluster cluster;
  final App app;
  final Client client;
  final Stages stages;

  private final Conf conf;
  private final Alarms.Alarm alarm;
  private boolean stageFinished = true;
  private boolean taskLost;

  Framework(Surroundings surroundings, App app, Role role, Conf conf, boolean gpuCapable) {
    this.surroundings = surroundings;
    this.app = app;
    this.conf = conf;
    cluster = surroundings.cluster();
    client = surroundings.allocator().register(app.number(), role, gpuCapable);
    stages = new Stages(cluster, app);
    alarm = surroundings.stageAlarms().new Alarm(this);
  }

  /** Registers an admitted application. It has yet to {@link #advance} to its first stages. */
  public static Framework register(
      Surroundings surroundings, App app, Role role, FrameworkConfigs configs) {
    Conf conf = configs.conf(app.spec());
    if (!configs.isSpark(app.spec())) {
      return new TaskFramework(surroundings, app, role, conf);
    }
    SparkOptions options = FrameworkConfigs.spark(app.spec(), conf);
    return options.coarse()
        ? new CoarseSpark(surroundings, app, role, conf, options)
        : new FineSpark(surroundings, app, role, conf, options);
  }

  public static Framework of(App app) {
    return app.attachment(Framework.class);
  }

  public final App app() {
    return app;
  }

  public final Client client() {
    return client;
  }

  public final Conf conf() {
    return conf;
  }

  /** Launches what it can on the offers of one round, and answers each. */
  public abstract void answer(List<Offer> offers);

  /** Lets dynamic allocation act, at a time for which it set its alarm. */
  public void adjustExecutors() {}

  /** Returns what its first waiting task needs. */
  public abstract Need need();

  /** Returns the property that makes it turn down even an offer that has room, if one does. */
  public @Nullable ConfKey ownCap() {
    return null;
  }

  /** Returns the property behind a filter of its own that covers room which it needs. */
  public abstract ConfKey filterCause();

  /** Returns the properties that set how much of a resource its executors take. */
  public List<ConfKey> executorSizeKeys(int type) {
    return List.of();
  }

  /** Explains its {@link #ownCap}, or else why it has refused room that it now needs. */
  public abstract Lever refusedRoom();

  /** Returns the property, if any, that sets how long it refuses an offer that it answers so. */
  public abstract @Nullable ConfKey refusalKey(Reply reply);

  /** Returns how much of a resource its executors hold that no task uses. */
  public long heldIdle(int type) {
    return 0;
  }

  /** Returns the property that would make it hold less of a resource idle. */
  public Optional<Lever> lessIdle(int type) {
    return Optional.empty();
  }

  /** Frees one of its containers. What follows from that waits for {@link #advance}. */
  public final void end(Container container, Outcome outcome) {
    free(container, outcome);
    int stage = container.request().stage();
    if (!container.request().isMaster()) {
      if (outcome != Outcome.FINISHED) {
        stages.changeWaiting(stage, 1);
        taskLost = true;
      }
      stageFinished |= app.stage(stage).finished();
    }
    if (stageFinished || taskLost || reusesFreedCores()) {
      alarm.set(cluster.nowMs());
    }
  }

  /**
   * Opens the stages that are ready and reacts to what has ended. Returns whether it has finished.
   */
  public final boolean advance() {
    boolean newWork = taskLost;
    if (stageFinished || stages.nextReadyMs() <= cluster.nowMs()) {
      newWork |= stages.openReady(this::wanted);
    }
    stageFinished = false;
    taskLost = false;
    react(newWork);
    alarm.set(stages.nextReadyMs());
    if (stages.nextReadyMs() != Scenario.NEVER) {
      cluster.clock().noteProgress(stages.nextReadyMs());
    }
    if (stages.allFinished()) {
      finish();
    }
    return stages.allFinished();
  }

  /** Returns what a task of a stage counts as while it waits. */
  abstract Request wanted(int stage);

  /**
   * Follows the events of a millisecond; {@code newWork} if a stage became ready or a task was
   * lost.
   */
  abstract void react(boolean newWork);

  /** Returns whether the end of a task lets it start another without an offer. */
  boolean reusesFreedCores() {
    return false;
  }

  void free(Container container, Outcome outcome) {
    cluster.release(container, outcome);
    surroundings
        .allocator()
        .release(
            client, surroundings.agent(container.node()), container.size(), container.number());
  }

  void finish() {
    app.containers().forEach(executor -> free(executor, Outcome.FINISHED));
    surroundings.allocator().unregister(client);
    cluster.finish(app, AppState.FINISHED, "");
  }

  final Container launch(Request request, Offer offer) {
    Container container = cluster.allocate(app, request, surroundings.node(offer.agent()));
    offer.take(request.size(), container.number());
    return container;
  }

  final void startTask(Container container) {
    stages.changeWaiting(container.request().stage(), -1);
    cluster.startTask(container);
  }

  /**
   * Has it judged apart from the other applications of its user, since it waits for reasons of its
   * own.
   */
  final void judgeAlone() {
    cluster.setWaitTag(app, app.number());
  }
}
