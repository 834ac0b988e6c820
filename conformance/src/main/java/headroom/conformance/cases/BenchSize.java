package headroom.conformance.cases;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/**
 * A busy cluster for benchmarks. Its load swings around 88% of its memory, so that backlogs build
 * up and drain.
 */
public record BenchSize(int nodes, int parents, int leavesEach, int users, int containers) {
  public static final BenchSize SMALL = new BenchSize(200, 3, 4, 48, 100_000);
  public static final BenchSize LARGE = new BenchSize(2000, 10, 5, 200, 1_000_000);

  public static final BenchSize CROWDED = new BenchSize(500, 20, 25, 1000, 110_000);

  private static final int SWING_MS = 900_000;
  private static final int MASTER_MB = 2048;

  public BenchSize withContainers(int count) {
    return new BenchSize(nodes, parents, leavesEach, users, count);
  }

  void apply(Draft draft) {
    addCluster(draft);
    List<DraftQueue> leaves = draft.leaves();
    double memoryMb = (double) draft.memoryMb();
    double nowMs = 0;
    for (int total = 0; total < containers; ) {
      int leaf = byShare(draft.dice, leaves);
      ObjectNode app =
          SmallCase.addApp(draft, leaves.get(leaf).path, user(draft.dice, leaf), MASTER_MB)
              .put("submit_ms", (long) nowMs);
      double workMbMs = addStages(draft.dice, app);
      total +=
          1
              + app.get("stages")
                  .valueStream()
                  .mapToInt(stage -> stage.get("durations_ms").size())
                  .sum();
      nowMs += workMbMs / memoryMb / (0.88 + 0.3 * StrictMath.sin(2 * Math.PI * nowMs / SWING_MS));
    }
  }

  /** Equal applications that arrive in waves, each about when the last has been worked off. */
  void applyBacklog(Draft draft, int apps, int wave) {
    addCluster(draft);
    List<DraftQueue> leaves = draft.leaves();
    int tasksEach = containers / apps - 1;
    int taskMb = 4096;
    int medianMs = 55_000;
    // A master lives about two median tasks long, and 1.5 leaves the cluster a quarter idle.
    double appMs =
        1.5 * medianMs * (tasksEach * taskMb + 2 * MASTER_MB) / (double) draft.memoryMb();
    for (int i = 0; i < apps; i++) {
      int leaf = byShare(draft.dice, leaves);
      ObjectNode app =
          SmallCase.addApp(draft, leaves.get(leaf).path, user(draft.dice, leaf), MASTER_MB)
              .put("submit_ms", (long) ((i - i % wave) * appMs));
      ObjectNode stage =
          app.putArray("stages").addObject().put("name", "map").put("memory_mb", taskMb);
      SmallCase.addDurations(draft.dice, stage, tasksEach, medianMs);
    }
    draft.capacity.put("maximum-applications", 100 * apps);
  }

  private void addCluster(Draft draft) {
    Dice dice = draft.dice;
    draft.options.put("sample", "60s");
    draft.addNodes("worker", nodes, 64, 32);
    draft.addQueues(draft.root, "org", parents);
    for (int i = 0; i < parents; i++) {
      draft.addQueues(draft.root.children.get(i), "team" + i + "x", leavesEach);
    }
    draft.capacity.put("maximum-am-resource-percent", 0.2);
    for (DraftQueue queue : draft.leaves()) {
      queue.set("user-limit-factor", dice.pick(4, 8));
      queue.set("minimum-user-limit-percent", dice.pick(25, 50, 100));
      draft.maybe(0.3, queue.properties, "ordering-policy", "fair");
    }
    draft.queues().forEach(queue -> queue.elements.put("weight", queue.percent));
  }

  private String user(Dice dice, int leaf) {
    int usersEach = users / (parents * leavesEach);
    return "user" + (leaf * usersEach + dice.between(0, usersEach - 1));
  }

  private static int byShare(Dice dice, List<DraftQueue> leaves) {
    double rest = dice.uniform(0, 1);
    int leaf = 0;
    while (leaf < leaves.size() - 1 && rest >= leaves.get(leaf).share) {
      rest -= leaves.get(leaf++).share;
    }
    return leaf;
  }

  /** Adds maps and mostly reduces, and returns their work with the master's. */
  private static double addStages(Dice dice, ObjectNode app) {
    int maps = Math.min(1500, 1 + (int) dice.logNormal(80, 1));
    ObjectNode map = app.putArray("stages").addObject().put("name", "map").put("vcores", 1);
    double workMbMs = fill(dice, map, maps, dice.pick(2048, 4096, 4096));
    if (dice.chance(0.7)) {
      ObjectNode reduce =
          app.withArrayProperty("stages").addObject().put("name", "reduce").put("vcores", 2);
      reduce.putArray("after").add("map");
      workMbMs += fill(dice, reduce, 1 + maps / 5, dice.pick(4096, 8192));
    }
    return workMbMs;
  }

  private static double fill(Dice dice, ObjectNode stage, int count, int memoryMb) {
    var durations = SmallCase.addDurations(dice, stage.put("memory_mb", memoryMb), count, 55_000);
    return (double) (memoryMb * durations.getSum() + MASTER_MB * durations.getMax());
  }
}
