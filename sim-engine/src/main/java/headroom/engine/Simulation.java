package headroom.engine;

import headroom.engine.Submissions.Submission;
import headroom.engine.cluster.AllocationCounter;
import headroom.engine.cluster.App;
import headroom.engine.cluster.AppState;
import headroom.engine.cluster.Clock;
import headroom.engine.cluster.Cluster;
import headroom.engine.cluster.ClusterListener;
import headroom.engine.cluster.Container;
import headroom.engine.cluster.Usage;
import headroom.engine.cost.Billing;
import headroom.engine.nodes.Node;
import headroom.engine.nodes.NodeChange;
import headroom.engine.nodes.NodeState;
import headroom.engine.nodes.Topology;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.results.AppResult;
import headroom.engine.results.CpuBasis;
import headroom.engine.results.NodeEvent;
import headroom.engine.results.PipelineStep;
import headroom.engine.results.QueueLimits;
import headroom.engine.results.ResultSink;
import headroom.engine.results.RunEnd;
import headroom.engine.results.RunStart;
import headroom.engine.results.Sample;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.Scenario;
import headroom.engine.waits.WaitExplainer;
import headroom.engine.waits.WaitHistory;
import headroom.engine.waits.WaitTracker;
import headroom.engine.work.ContentionSettings;
import headroom.engine.work.TaskRunner;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run: moves the clock from event to event, and fixes the order within a millisecond. */
public final class Simulation {
  private final RunInput input;
  private final ResultSink sink;
  private final Clock clock = new Clock();
  private final WaitTracker waits = new WaitTracker(clock);
  private final TaskRunner tasks;
  private final Cluster cluster;
  private final Scheduler scheduler;
  private final WaitExplainer explainer;
  private final Controllers controllers;
  private final EndlessLosses endlessLosses;
  private final ClusterControl control;
  private final Sampler sampler;
  private final Billing billing;
  private final SampleSchedule sampleSchedule;
  private final Submissions submissions;

  /** The applications that the scheduler has, by number. */
  private final Map<Integer, Submission> live = new HashMap<>();

  private int appsNumbered;

  /** Whether the scheduler got an application after it had acted in this millisecond. */
  private boolean owesVisit;

  /** A run does not wait for these to end: they may go on for weeks. */
  private int liveWarmUps;

  private boolean chargesCauses = true;

  /** Configures the scheduler that the scenario names. */
  public Simulation(RunInput input, ResultSink sink) {
    this(input, input.plugins().named(SchedulerFactory.class, input.scenario().scheduler()), sink);
  }

  public Simulation(RunInput input, SchedulerFactory factory, ResultSink sink) {
    this.input = input;
    this.sink = sink;
    var topology =
        new Topology(input.scenario(), factory.resourceTypes(input), factory.partitionsByLabel());
    cluster = new Cluster(topology, clock, new Reporter());
    tasks =
        ContentionSettings.read(input.scenario(), factory::cgroups)
            .map(settings -> new TaskRunner(clock, topology, settings))
            .orElseGet(() -> new TaskRunner(clock));
    scheduler = factory.create(input, cluster, tasks, sink);
    billing = new Billing(clock, topology, scheduler::considers);
    if (billing.isPriced()) {
      tasks.watch(billing);
    }
    Billing.checkPrices(input.scenario().nodes(), input.warnings());
    control = new NodeControl(cluster, scheduler);
    controllers = new Controllers(input, cluster, control);
    explainer = controllers.explaining(scheduler.explainer());
    endlessLosses = new EndlessLosses(input, cluster, scheduler);
    submissions = new Submissions(input.workload());
    sampler = new Sampler(cluster, scheduler, tasks);
    sampleSchedule = new SampleSchedule(input.scenario(), input.warnings());
  }

  /** Leaves out the charging of causes, so that a benchmark can tell what it costs. */
  public Simulation withoutCauses() {
    chargesCauses = false;
    return this;
  }

  /** Returns the cluster, for checks that watch a run. */
  public Cluster cluster() {
    return cluster;
  }

  /**
   * Instead of running, returns each leaf's limits with each group at its count and nothing
   * allocated.
   */
  public List<QueueLimits> limits(int activeUsers) {
    scheduler.beginMillisecond();
    cluster.topology().nodes().stream().filter(node -> !node.isSpare()).forEach(control::join);
    scheduler.actForApplications();
    scheduler.act();
    return Sampler.leavesByPath(scheduler).stream()
        .map(queue -> queue.limits(activeUsers))
        .toList();
  }

  /** After {@link #limits}: returns those of a leaf that a submission creates, for each parent. */
  public List<QueueLimits> limitsOfNewQueues(int activeUsers) {
    return scheduler.createExampleQueues().stream()
        .map(queue -> queue.limits(activeUsers))
        .toList();
  }

  /** Instead of running, returns the path of the queue that an application is meant for. */
  public String intendedQueue(AppSpec app) {
    return scheduler.intendedQueue(app);
  }

  /** Runs to the end. */
  public RunEnd run() {
    Scenario scenario = input.scenario();
    ResourceTypes types = cluster.topology().types();
    List<String> considered =
        IntStream.range(0, types.count())
            .filter(scheduler::considers)
            .mapToObj(types.names()::get)
            .toList();
    sink.started(
        new RunStart(
            scenario.scheduler().value(),
            types,
            considered,
            scenario.sampleMs(),
            scenario.nodes(),
            scenario.hasChangingNodes()));
    RunEnd.Ending ending;
    CpuBasis cpu;
    try (submissions) {
      submissions.open();
      do {
        step();
        ending = advance();
      } while (ending == null);
      cpu = tasks.close();
      cluster.closeLiveApps();
      reportUnsubmitted();
    }
    tasks.warn(scenario, input.warnings());
    waits.flush(sink);
    AllocationCounter allocations = cluster.allocations();
    var end =
        new RunEnd(
            ending,
            clock.nowMs(),
            allocations.count(),
            allocations.peakPerSecond(),
            waits.boundLimits(),
            cpu,
            billing.close());
    sink.ended(end);
    return end;
  }

  private void step() {
    long nowMs = clock.nowMs();
    scheduler.beginMillisecond();
    if (nowMs == controllers.nextMs()) {
      controllers.act(clock);
    }
    tasks.finishDue();
    submitDue();
    scheduler.actForApplications();
    submitDue();
    scheduler.act();
    owesVisit = submitDue();
    controllers.endMillisecond();
    waits.endMillisecond(cluster, explainer);
    if (sampleSchedule.isDue(nowMs, cluster.version())) {
      sample();
    }
  }

  /** Returns whether the scheduler got any application. */
  private boolean submitDue() {
    boolean any = false;
    long nowMs = clock.nowMs();
    for (var due = submissions.poll(nowMs); due != null; due = submissions.poll(nowMs)) {
      if (due.isDoomed()) {
        reportWithoutRun(due, AppState.FAILED);
        submissions.ended(due, false);
      } else {
        var app = new App(++appsNumbered, due.spec());
        live.put(app.number(), due);
        clock.noteProgress(nowMs);
        endlessLosses.reset();
        liveWarmUps += ImportMark.WARM_UP.isOn(app.spec()) ? 1 : 0;
        scheduler.submit(app);
        any = true;
      }
    }
    return any;
  }

  private void reportUnsubmitted() {
    long nowMs = clock.nowMs();
    for (var held = submissions.pollHeld(nowMs); held != null; held = submissions.pollHeld(nowMs)) {
      reportWithoutRun(held, AppState.WAITING);
    }
    for (var later = submissions.pollUnread(); later != null; later = submissions.pollUnread()) {
      reportWithoutRun(later, AppState.UNSUBMITTED);
    }
  }

  private void sample() {
    scheduler.sampling();
    Sample sample = sampler.sample(sampleSchedule.isWhole());
    sink.sample(sample);
    waits.flush(sink);
    sampleSchedule.taken(sample, cluster.version());
  }

  /** Moves the clock to the next event, or returns why the run is over. */
  private RunEnd.@Nullable Ending advance() {
    if (submissions.isEmpty() && cluster.liveApps() == liveWarmUps) {
      return RunEnd.Ending.COMPLETE;
    }
    long arrivalMs = submissions.nextMs();
    boolean nothingToCome = arrivalMs == Scenario.NEVER && !controllers.anyPlanned();
    if (nothingToCome && endlessLosses.giveUp()) {
      return RunEnd.Ending.STALLED;
    }
    long stallMs =
        nothingToCome && tasks.running() == 0
            ? clock.progressMs() + scheduler.stallAfterMs() + controllers.longestReactionMs()
            : Scenario.NEVER;
    long endMs = Math.min(stallMs, input.scenario().untilMs());
    if (clock.nowMs() >= endMs) {
      return clock.nowMs() >= stallMs ? RunEnd.Ending.STALLED : RunEnd.Ending.CUT_OFF;
    }
    long nextMs =
        Math.min(Math.min(endMs, arrivalMs), Math.min(sampleSchedule.nextMs(), waits.nextMs()));
    nextMs = Math.min(nextMs, controllers.nextMs());
    long actionMs = owesVisit ? clock.nowMs() + 1 : scheduler.nextActionMs();
    clock.advanceTo(Math.min(nextMs, Math.min(tasks.nextEndMs(), actionMs)));
    return null;
  }

  private void report(App app, PipelineStep step) {
    AppSpec spec = app.spec();
    WaitHistory history = waits.history(app);
    var result =
        new AppResult(
            app.number(),
            spec.id(),
            app.queue(),
            app.intendedQueue(),
            spec.user(),
            app.state(),
            spec.submitMs(),
            app.startMs(),
            scheduler.waitEndMs(app),
            app.finishMs(),
            scheduler.idealRuntimeMs(spec),
            app.diagnostics(),
            waits.close(app),
            app.usage(),
            spec.recorded(),
            ImportMark.allOn(spec),
            step);
    sink.app(result);
    sink.waitHistory(result, history);
  }

  /** Reports an application that the scheduler never got. */
  private void reportWithoutRun(Submission submission, AppState state) {
    AppSpec spec = submission.spec();
    String queue = state == AppState.UNSUBMITTED ? spec.queue() : scheduler.intendedQueue(spec);
    sink.app(
        new AppResult(
            ++appsNumbered,
            spec.id(),
            queue,
            queue,
            spec.user(),
            state,
            spec.submitMs(),
            Container.NOT_YET,
            Container.NOT_YET,
            state == AppState.FAILED ? clock.nowMs() : Container.NOT_YET,
            scheduler.idealRuntimeMs(spec),
            state == AppState.UNSUBMITTED ? "" : submission.step().reasonNotToRun(),
            List.of(),
            new Usage(),
            spec.recorded(),
            ImportMark.allOn(spec),
            submission.step()));
  }

  private final class Reporter implements ClusterListener {
    @Override
    public void waitChanged(App app) {
      if (chargesCauses && (liveWarmUps == 0 || !ImportMark.WARM_UP.isOn(app.spec()))) {
        waits.changed(app);
      }
    }

    @Override
    public void nodeChanged(Node node, NodeState before, NodeChange change) {
      var event = new NodeEvent(clock.nowMs(), node, before, change);
      sink.node(event);
      billing.nodeChanged(node, event.after());
      controllers.nodeChanged(event);
      if (event.changeInPresentNodes() < 0) {
        endlessLosses.nodeLeft();
      }
    }

    @Override
    public void containerOpened(Container container) {
      if (billing.isPriced()) {
        billing.containerOpened(container);
      }
    }

    @Override
    public void workDiscarded(App app) {
      billing.workDiscarded(app);
    }

    @Override
    public void containerClosed(Container container) {
      if (billing.isPriced()) {
        billing.containerClosed(container);
      }
      sink.container(container);
    }

    @Override
    public void appClosed(App app) {
      billing.appClosed(app);
      endlessLosses.reset();
      liveWarmUps -= ImportMark.WARM_UP.isOn(app.spec()) ? 1 : 0;
      Submission submission = Objects.requireNonNull(live.remove(app.number()));
      report(app, submission.step());
      if (app.finishMs() != Container.NOT_YET) {
        submissions.ended(submission, app.state() == AppState.FINISHED);
      }
    }
  }
}
