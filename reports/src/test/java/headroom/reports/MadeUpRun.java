package headroom.reports;

import headroom.engine.cluster.AppState;
import headroom.engine.cluster.Container;
import headroom.engine.cluster.Usage;
import headroom.engine.cost.Bill;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.input.Warning;
import headroom.engine.nodes.Node;
import headroom.engine.nodes.NodeChange;
import headroom.engine.nodes.NodeState;
import headroom.engine.nodes.Topology;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.resources.Resources;
import headroom.engine.results.AppResult;
import headroom.engine.results.NodeEvent;
import headroom.engine.results.PartitionSample;
import headroom.engine.results.PipelineStep;
import headroom.engine.results.QueueSample;
import headroom.engine.results.QueueState;
import headroom.engine.results.RunEnd;
import headroom.engine.results.RunStart;
import headroom.engine.results.Sample;
import headroom.engine.results.UserSample;
import headroom.engine.results.UserState;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Size;
import headroom.engine.waits.BoundLimit;
import headroom.engine.waits.Cause;
import headroom.engine.waits.Charge;
import headroom.engine.waits.WaitReason;
import headroom.reports.stats.RunSources;
import headroom.reports.tables.RunFolder;
import headroom.reports.tables.RunWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Made-up results for a cluster of one node with 100 GiB and 100 vcores. */
public final class MadeUpRun implements AutoCloseable {
  public static final long SAMPLE_MS = 10_000;
  public static final Resources TOTAL = gib(100, 100);
  public static final Resources NONE = gib(0, 0);
  public static final WaitReason FULL =
      new WaitReason(Cause.CLUSTER_FULL, ResourceTypes.MEMORY, "");

  /** Stays the same in a spreadsheet, a page, a script and an SVG file only if it is escaped. */
  public static final String AWKWARD_NAME = "=1+1,\"a\" </script><b id=bold>&amp; é";

  private static final long IDEAL_RUNTIME_MS = 60_000;

  private final Path folder;
  private final RunWriter writer;
  private final List<BoundLimit> limits = new ArrayList<>();
  private int apps;
  private long endMs;

  public MadeUpRun(Path folder) {
    this.folder = folder;
    writer = new RunWriter(folder, true);
    var node =
        new NodeGroup(
            "worker",
            1,
            Size.of(TOTAL.memoryMb(), TOTAL.vcores()),
            "",
            0,
            Long.MAX_VALUE,
            Location.of("scenario.yaml"));
    writer.started(
        new RunStart(
            "capacity",
            ResourceTypes.with(List.of(), 1),
            List.of(ResourceTypes.MEMORY),
            SAMPLE_MS,
            List.of(node),
            false));

    Node worker =
        new Topology(
                new Scenario(
                    new Setting("scheduler", "capacity", node.location()),
                    Settings.NONE,
                    null,
                    null,
                    Settings.NONE,
                    List.of(node),
                    Set.of(),
                    List.of(),
                    SAMPLE_MS,
                    Scenario.NEVER),
                ResourceTypes.with(List.of(), 1),
                false)
            .nodes()
            .get(0);
    writer.node(new NodeEvent(0, worker, NodeState.ABSENT, NodeChange.ORDERED));
    writer.node(new NodeEvent(0, worker, NodeState.STARTING, NodeChange.JOINED));
  }

  /**
   * Returns ten minutes in which ana works in root.etl, and another user waits in root.bi.adhoc.
   */
  public static RunFolder ofTwoQueues(Path folder, String otherUser) {
    try (var run = new MadeUpRun(folder)) {
      for (int step = 0; step <= 60; step++) {
        run.sample(
            step * SAMPLE_MS,
            queue("root.bi.adhoc", 1, user(otherUser, gib(10, 1), gib(step, 1))),
            queue("root.etl", 1, user("ana", gib(20 + step, 2), NONE)));
        if (step > 0) {
          run.waited(step * SAMPLE_MS, "root.bi.adhoc", Cause.CLUSTER_FULL, SAMPLE_MS);
        }
      }
      return run.finished("root.etl", "ana", 1000)
          .finished("root.bi.adhoc", otherUser, 540_000)
          .end(RunEnd.Ending.COMPLETE);
    }
  }

  public static Resources gib(long memoryGib, long vcores) {
    return Resources.of(memoryGib * 1024, vcores);
  }

  public static UserSample user(String name, Resources used, Resources pending) {
    return new UserSample(name, used, pending, new UserState(50 * 1024, 5 * 1024, 1));
  }

  /** Returns a queue with a guarantee of 50 GiB, and one application for each user. */
  public static QueueSample queue(String path, double weight, UserSample... users) {
    Resources used = Arrays.stream(users).map(UserSample::used).reduce(NONE, Resources::plus);
    Resources pending = Arrays.stream(users).map(UserSample::pending).reduce(NONE, Resources::plus);
    var state =
        new QueueState(
            users.length,
            1024,
            10 * 1024,
            QueueState.BLANK,
            gib(50, 50),
            TOTAL,
            TOTAL.minus(used),
            null,
            0.25,
            weight,
            0);
    return new QueueSample(
        path,
        users.length,
        used,
        pending,
        NONE,
        used.memoryMb(),
        used.vcores() * Size.MILLI,
        state,
        List.of(users));
  }

  public static Sample sampleOf(long timeMs, QueueSample... queues) {
    Resources used = Arrays.stream(queues).map(QueueSample::used).reduce(NONE, Resources::plus);
    Resources pending =
        Arrays.stream(queues).map(QueueSample::pending).reduce(NONE, Resources::plus);
    return new Sample(
        timeMs,
        List.of(queues),
        List.of(
            new PartitionSample(
                "", 1, TOTAL, used, NONE, pending, 0, TOTAL.minus(used).memoryMb(), null)));
  }

  public MadeUpRun sample(long timeMs, QueueSample... queues) {
    endMs = timeMs;
    writer.sample(sampleOf(timeMs, queues));
    return this;
  }

  public MadeUpRun waited(long untilMs, String queue, Cause cause, long unmetMs) {
    writer.causeTime(untilMs, queue, cause, unmetMs);
    return this;
  }

  /** Adds an application that came at time 0, waited for room, and then ran for a minute. */
  public MadeUpRun finished(String queue, String user, long waitMs) {
    return finished(++apps, queue, user, waitMs);
  }

  /** The same for the application at a given place in the workload. */
  public MadeUpRun finished(int number, String queue, String user, long waitMs) {
    return app(number, queue, user, FULL, waitMs);
  }

  /** Adds an application that waited for a second because of a limit. */
  public MadeUpRun limited(String queue, Cause cause) {
    return app(++apps, queue, "ana", new WaitReason(cause, "", ""), 1000);
  }

  public MadeUpRun neverStarted(String queue, String user) {
    return app(++apps, queue, user, FULL, Container.NOT_YET);
  }

  public MadeUpRun bound(BoundLimit limit) {
    limits.add(limit);
    return this;
  }

  /** Ends the run at its last sample, and reads its summary back from the disk. */
  public RunFolder end(RunEnd.Ending ending) {
    writer.ended(new RunEnd(ending, endMs, 0, 7, limits, null, Bill.NONE));
    writer.finish(
        new RunSources(
            Map.of("workload.jsonl", "sha256:00ff"),
            Optional.empty(),
            List.of(new Warning(new Location("yarn-site.xml", 3), "a setting is not modelled"))));
    return RunFolder.open(folder);
  }

  @Override
  public void close() {
    writer.close();
  }

  private MadeUpRun app(int number, String queue, String user, WaitReason reason, long startMs) {
    boolean started = startMs != Container.NOT_YET;
    AppState state = started ? AppState.FINISHED : AppState.WAITING;
    long finishMs = started ? startMs + IDEAL_RUNTIME_MS : Container.NOT_YET;
    List<Charge> charges = startMs > 0 ? List.of(new Charge(reason, startMs)) : List.of();
    writer.app(
        new AppResult(
            number,
            "app-" + number,
            queue,
            queue,
            user,
            state,
            0,
            startMs,
            startMs,
            finishMs,
            IDEAL_RUNTIME_MS,
            "",
            charges,
            new Usage(),
            null,
            Set.of(),
            PipelineStep.NONE));
    return this;
  }
}
