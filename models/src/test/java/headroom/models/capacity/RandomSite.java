package headroom.models.capacity;

import headroom.engine.spec.Durations;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.models.capacity.config.Site;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A small, contended cluster with labels, reservations, preemption, churn and either pacing. */
final class RandomSite {
  private static final String PREEMPTION = "yarn.resourcemanager.monitor.capacity.preemption.";
  private static final String LABEL = "ssd";
  private static final int APPS = 16;

  private final SplittableRandom random;
  private final boolean labelled;
  private final Site site =
      new Site(
          """
          root.queues=a,p
          root.a.capacity=40
          root.p.capacity=60
          root.p.queues=b,c
          root.p.b.capacity=25
          root.p.c.capacity=75
          """);

  private RandomSite(long seed) {
    random = new SplittableRandom(seed);
    labelled = random.nextInt(3) == 0;
    configure();
    addNodes();
    submitApps();
  }

  static Site of(long seed) {
    return new RandomSite(seed).site;
  }

  private void configure() {
    site.option("calculator", pick("default", "dominant"))
        .option("limit-rules", pick("hadoop-3.5", "hadoop-3.5", "hadoop-2.7"))
        .option("pacing", pick("heartbeat", "heartbeat", "continuous"));
    set("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", 1000, 1000, 300, 2500);
    set("yarn.resourcemanager.scheduler.monitor.enable", true, false);
    set(PREEMPTION + "max_wait_before_kill", 0, 4000);
    set(PREEMPTION + "natural_termination_factor", 0.5, 1);
    set(PREEMPTION + "intra-queue-preemption.enabled", true, false);
    set("reservations-continue-look-all-nodes", true, true, false);
    set("per-node-heartbeat.maximum-offswitch-assignments", 1, 3);
    for (String leaf : List.of("root.a.", "root.p.b.", "root.p.c.")) {
      set(leaf + "maximum-capacity", 80, 100);
      set(leaf + "user-limit-factor", 1, 2, 8);
      set(leaf + "minimum-user-limit-percent", 25, 50, 100);
      set(leaf + "maximum-am-resource-percent", 0.1, 0.3, 0.6);
      set(leaf + "max-parallel-apps", 2, 100, 100);
      set(leaf + "ordering-policy", "fifo", "fair");
    }
  }

  private void addNodes() {
    site.nodes(random.nextInt(2, 6), Size.of(8192, pick(4, 16)), "", 0, Scenario.NEVER)
        .nodes(2, Size.of(16_384, 8), "", random.nextInt(40_000), random.nextInt(40_000, 200_000));
    if (labelled) {
      site.nodes(2, LABEL, Scenario.NEVER);
      if (random.nextBoolean()) {
        site.nonExclusive(LABEL);
      }
      for (String queue :
          List.of("root=100", "root.a=50", "root.p=50", "root.p.b=50", "root.p.c=50")) {
        site.set(queue.replace("=", ".accessible-node-labels." + LABEL + ".capacity="));
      }
    }
  }

  private void submitApps() {
    long submitMs = 0;
    for (int app = 0; app < APPS; app++) {
      submitMs += random.nextInt(3) == 0 ? 0 : random.nextInt(15_000);
      site.submit(
          Site.app(
              "app-" + app,
              submitMs,
              pick("a", "b", "c"),
              pick("ana", "bo", "cy"),
              new MasterSpec(Size.of(pick(1024, 2048), 1), null, pick(0, 0, 20_000)),
              stage(List.of()),
              stage(random.nextBoolean() ? List.of(0) : List.of())));
    }
  }

  private StageSpec stage(List<Integer> after) {
    return new StageSpec(
        "work",
        after,
        Size.of(1024L * pick(1, 2, 3, 6), pick(1, 1, 3)),
        label(),
        Durations.of(random.longs(random.nextInt(1, 12), 1, 40_000).toArray()),
        pick(0, 0, 2500));
  }

  private @Nullable String label() {
    return labelled && random.nextInt(4) == 0 ? LABEL : null;
  }

  private void set(String property, Object... values) {
    site.set(property + "=" + pick(values));
  }

  @SafeVarargs
  private <T> T pick(T... options) {
    return options[random.nextInt(options.length)];
  }
}
