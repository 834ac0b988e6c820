package headroom.conformance.referee.replay;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.conformance.SideBySide;
import headroom.conformance.referee.WithoutSiteFiles;
import headroom.conformance.referee.input.Setup;
import headroom.engine.Simulation;
import headroom.engine.results.ResultSink;
import headroom.planner.Study;
import headroom.planner.run.PreparedRun;
import headroom.planner.run.RunSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.apache.hadoop.yarn.api.records.ReservationDefinition;
import org.apache.hadoop.yarn.api.records.ReservationId;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.reservation.CapacitySchedulerPlanFollower;
import org.apache.hadoop.yarn.server.resourcemanager.reservation.InMemoryPlan;
import org.apache.hadoop.yarn.server.resourcemanager.reservation.InMemoryReservationAllocation;
import org.apache.hadoop.yarn.server.resourcemanager.reservation.NoOverCommitPolicy;
import org.apache.hadoop.yarn.server.resourcemanager.reservation.ReservationInterval;
import org.apache.hadoop.yarn.server.resourcemanager.reservation.exceptions.PlanningException;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.ResourceLimits;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.ReservationQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeAddedSchedulerEvent;
import org.apache.hadoop.yarn.util.Records;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Reservation queues against Hadoop's PlanQueue, ReservationQueue and plan follower. */
class PlanQueueTest {
  private static final int SAMPLE_MS = 10_000;
  private static final int SAMPLES = 8;

  private record Booking(ReservationId id, int memoryMb, int vcores, int startMs, int endMs) {}

  private static final class NoContainers implements StubContext.Listener {
    @Override
    public void allocated(RMContainer container) {
      throw new AssertionError("nothing was submitted");
    }

    @Override
    public void ended(RMContainer container) {
      throw new AssertionError("nothing was submitted");
    }
  }

  private final ClassLoader home = Thread.currentThread().getContextClassLoader();
  private final List<Booking> bookings = new ArrayList<>();
  @TempDir Path folder;

  @BeforeEach
  void hideSiteFiles() {
    Thread.currentThread().setContextClassLoader(new WithoutSiteFiles());
  }

  @AfterEach
  void restoreClassLoader() {
    Thread.currentThread().setContextClassLoader(home);
  }

  static IntStream seeds() {
    return IntStream.rangeClosed(1, 6);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void limitsAreHadoops(int seed) throws Exception {
    Path scenario = writeScenario(new SplittableRandom(seed));
    var simulation =
        new Simulation(new PreparedRun(RunSpec.load(scenario), false).input(), new ResultSink() {});

    List<List<?>> limits =
        simulation.limits(1).stream()
            .filter(queue -> queue.queue().startsWith("root.plan."))
            .<List<?>>map(
                queue ->
                    List.of(
                        queue.queue(),
                        queue.guarantee().memoryMb(),
                        queue.maximum().memoryMb(),
                        queue.amLimitMb(),
                        queue.userAmLimitMb(),
                        queue.maxApps(),
                        queue.maxAppsPerUser()))
            .toList();

    try (Yarn yarn = start(scenario)) {
      List<List<?>> hadoops =
          follow(yarn, 0).stream()
              .<List<?>>map(
                  queue ->
                      List.of(
                          queue.getQueuePath(),
                          queue.getEffectiveCapacity("").getMemorySize(),
                          queue.getEffectiveMaxCapacity("").getMemorySize(),
                          queue.calculateAndGetAMResourceLimit().getMemorySize(),
                          queue.getUserAMResourceLimit().getMemorySize(),
                          (long) queue.getMaxApplications(),
                          (long) queue.getMaxApplicationsPerUser()))
              .toList();
      assertThat(limits)
          .as("seed %d", seed)
          .hasSizeGreaterThan(1)
          .containsExactlyInAnyOrderElementsOf(hadoops);
    }
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void queuesAppearResizeAndGoWhenHadoopsDo(int seed) throws Exception {
    Path scenario = writeScenario(new SplittableRandom(seed));
    Study.load(scenario).tablesOnly().run(folder.resolve("out"));

    List<String> guarantees =
        SideBySide.rows(folder.resolve("out/queues.csv")).stream()
            .filter(row -> row.get("queue").startsWith("root.plan."))
            .map(row -> row.get("time_ms") + " " + row.get("queue") + " " + row.get("guarantee_mb"))
            .toList();

    List<String> hadoops = new ArrayList<>();
    try (Yarn yarn = start(scenario)) {
      for (int nowMs = 0; nowMs <= SAMPLES * SAMPLE_MS; nowMs += SAMPLE_MS) {
        for (ReservationQueue queue : follow(yarn, nowMs)) {
          hadoops.add(
              nowMs
                  + " "
                  + queue.getQueuePath()
                  + " "
                  + queue.getEffectiveCapacity("").getMemorySize());
        }
      }
    }
    assertThat(guarantees).as("seed %d", seed).containsExactlyInAnyOrderElementsOf(hadoops);
  }

  /** Three reservations, two of them from the start, of up to 30% of the plan each. */
  private Path writeScenario(SplittableRandom random) throws IOException {
    int nodes = random.nextInt(20, 200);
    int percent = random.nextInt(20, 90);
    var reservations = new StringJoiner(", ", "[", "]");
    for (int number = 1; number <= 3; number++) {
      double planNodes = nodes * percent / 100.0;
      int startMs = number < 3 ? 0 : random.nextInt(1, 4) * SAMPLE_MS;
      var booking =
          new Booking(
              ReservationId.newInstance(0, number),
              (int) (planNodes * 16384 * random.nextDouble(0.05, 0.3)),
              (int) (planNodes * 8 * random.nextDouble(0.05, 0.3)),
              startMs,
              startMs + random.nextInt(1, 5 * SAMPLE_MS));
      bookings.add(booking);
      reservations.add(
          "{id: %s, queue: root.plan, memory: %d, vcores: %d, start: %dms, end: %dms}"
              .formatted(
                  booking.id, booking.memoryMb, booking.vcores, booking.startMs, booking.endMs));
    }
    Files.writeString(
        folder.resolve("workload.jsonl"),
        """
        {"id": "late", "submit_ms": 999000, "queue": "other", "user": "ana", "am": {"memory_mb": 1024}, "stages": []}
        """);
    return Files.writeString(
        folder.resolve("scenario.yaml"),
        """
        scheduler: capacity
        set:
          yarn.scheduler.capacity.resource-calculator: org.apache.hadoop.yarn.util.resource.%sResourceCalculator
          yarn.scheduler.capacity.root.queues: plan,other
          yarn.scheduler.capacity.root.other.capacity: %d
          yarn.scheduler.capacity.root.plan.capacity: %d
          yarn.scheduler.capacity.root.plan.maximum-capacity: %d
          yarn.scheduler.capacity.root.plan.reservable: true
          yarn.scheduler.capacity.root.plan.user-limit-factor: %d
          yarn.scheduler.capacity.root.plan.minimum-user-limit-percent: %d
          yarn.scheduler.capacity.root.plan.maximum-applications: %d
        nodes: [{name: worker, count: %d, memory: 16GiB, vcores: 8}]
        reservations: %s
        workload: workload.jsonl
        until: %dms
        """
            .formatted(
                random.nextBoolean() ? "Default" : "Dominant",
                100 - percent,
                percent,
                random.nextInt(percent, 101),
                random.nextInt(1, 4),
                25 * random.nextInt(1, 5),
                random.nextBoolean() ? -1 : 500,
                nodes,
                reservations,
                SAMPLES * SAMPLE_MS));
  }

  private static Yarn start(Path scenario) throws IOException {
    Setup setup = Setup.read(scenario);
    var yarn = new Yarn(setup, new NoContainers());
    setup
        .machines()
        .forEach(machine -> yarn.send(new NodeAddedSchedulerEvent(yarn.newNode(machine))));
    return yarn;
  }

  /** Returns the plan's queues once Hadoop's follower has seen the reservations of one moment. */
  private List<ReservationQueue> follow(Yarn yarn, long nowMs) throws PlanningException {
    var scheduler = (CapacityScheduler) yarn.driver.scheduler();
    Resource cluster = scheduler.getClusterResource();
    Resource minimum = scheduler.getMinimumResourceCapability();
    var plan =
        new InMemoryPlan(
            scheduler.getRootQueueMetrics(),
            new NoOverCommitPolicy(),
            null,
            cluster,
            1,
            scheduler.getResourceCalculator(),
            minimum,
            cluster,
            "plan",
            null,
            true,
            Integer.MAX_VALUE,
            scheduler.getRMContext(),
            () -> nowMs);
    for (Booking booking : bookings) {
      if (booking.startMs <= nowMs && nowMs < booking.endMs) {
        var amounts =
            Map.of(
                new ReservationInterval(booking.startMs, booking.endMs),
                Resource.newInstance(booking.memoryMb, booking.vcores));
        plan.addReservation(
            new InMemoryReservationAllocation(
                booking.id,
                Records.newRecord(ReservationDefinition.class),
                "ana",
                "plan",
                booking.startMs,
                booking.endMs,
                amounts,
                scheduler.getResourceCalculator(),
                minimum),
            true);
      }
    }
    var follower = new CapacitySchedulerPlanFollower();
    follower.init(() -> nowMs, scheduler, List.of(plan));
    follower.run();
    // Hadoop turns the new fractions into amounts only when the cluster next changes.
    scheduler.getRootQueue().updateClusterResource(cluster, new ResourceLimits(cluster));
    return scheduler.getQueue("plan").getChildQueues().stream()
        .map(ReservationQueue.class::cast)
        .toList();
  }
}
