package headroom.conformance.cases;

import headroom.models.release.HadoopRelease;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/**
 * Clusters whose queues are sized without regard to their load, and other configurations of them
 * that are drawn by chance. One seed gives the same nodes and workload under each.
 */
public final class TuningCases {
  private static final List<String> KINDS =
      List.of(
          "capacity-flat",
          "capacity-tree",
          "fair",
          "capacity-dominant",
          "capacity-weights",
          "fair-preemption",
          "capacity-preemption");

  private TuningCases() {}

  /** Returns what sort of cluster a seed has. */
  public static String kind(long seed) {
    return KINDS.get(Math.floorMod(seed, KINDS.size()));
  }

  /** Writes the configuration of that number, where 0 is the one to be improved. */
  public static Path write(long seed, int configuration, Path folder) throws IOException {
    String kind = kind(seed);
    var draft =
        new Draft(kind.replaceAll("-.*", ""), HadoopRelease.DEFAULT, new Dice("tuning", seed));
    Dice dice = draft.dice;
    draft.addNodes("worker", dice.between(6, 12), dice.pick(32, 48, 64), dice.pick(16, 24));
    if (kind.equals("capacity-flat")) {
      draft.addQueues(draft.root, "q", dice.between(5, 10));
    } else {
      draft.addQueues(draft.root, "q", dice.between(3, 4));
      DraftQueue parent = dice.among(draft.root.children);
      draft.addQueues(parent, parent.name + "s", dice.between(2, 3));
    }
    if (kind.equals("capacity-dominant")) {
      draft.capacity.put(
          "resource-calculator", "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator");
      draft.taskVcores = List.of(1, 1, 2);
    }
    Map<String, Integer> appsByQueue = addWorkload(draft);
    var settings = new Dice("tuning-" + configuration, seed);
    for (DraftQueue parent : draft.parents()) {
      divide(
          parent,
          kind,
          queue -> configuration == 0 ? 1 : load(queue, appsByQueue) * settings.logNormal(1, 0.9));
    }
    if (configuration == 0) {
      setAsGiven(draft, settings);
    } else {
      setByChance(draft, kind, settings);
    }
    return CaseFiles.write(draft, folder);
  }

  /** Some queues get several times the work of others. */
  private static Map<String, Integer> addWorkload(Draft draft) {
    Dice dice = draft.dice;
    List<String> tickets = new ArrayList<>();
    draft
        .leaves()
        .forEach(leaf -> tickets.addAll(Collections.nCopies(dice.pick(1, 1, 2, 3, 5), leaf.path)));
    Map<String, Integer> appsByQueue = new TreeMap<>();
    draft.edits.add(
        app -> {
          String queue = dice.among(tickets);
          app.put("queue", queue);
          appsByQueue.merge(queue, 1, Integer::sum);
        });
    draft.appCount = 25 * draft.leaves().size();
    draft.meanTasks = 10;
    draft.longestTypicalSeconds = 120;
    draft.load = dice.uniform(0.75, 0.95);
    SmallCase.workload(draft);
    return appsByQueue;
  }

  private static double load(DraftQueue queue, Map<String, Integer> appsByQueue) {
    return 1
        + appsByQueue.getOrDefault(queue.path, 0)
        + queue.children.stream().mapToDouble(child -> load(child, appsByQueue)).sum();
  }

  private static void divide(DraftQueue parent, String kind, ToDoubleFunction<DraftQueue> weight) {
    double[] weights = parent.children.stream().mapToDouble(weight).toArray();
    double sum = Arrays.stream(weights).sum();
    int left = 100;
    for (int i = weights.length - 1; i >= 0; i--) {
      int percent = i == 0 ? left : 1 + (int) ((100 - weights.length) * weights[i] / sum);
      left -= percent;
      DraftQueue child = parent.children.get(i);
      child.set("capacity", kind.equals("capacity-weights") ? percent / 10.0 + "w" : percent);
      child.elements.put("weight", percent / 10.0);
    }
  }

  private static void setAsGiven(Draft draft, Dice dice) {
    draft.capacity.put("maximum-am-resource-percent", dice.pick(0.1, 0.2, 0.3));
    draft.fairTail.add(CaseFiles.element("queueMaxAMShareDefault", dice.pick(0.1, 0.2, 0.5)));
    int factor = dice.pick(1, 2, 4);
    for (DraftQueue leaf : draft.leaves()) {
      leaf.set("user-limit-factor", factor);
      if (dice.chance(0.4)) {
        leaf.set("maximum-capacity", 60);
        leaf.elements.put("maxRunningApps", dice.pick(3, 5, 8));
      }
    }
  }

  private static void setByChance(Draft draft, String kind, Dice dice) {
    for (DraftQueue leaf : draft.leaves()) {
      leaf.set("user-limit-factor", dice.between(2, 12));
      leaf.set("maximum-am-resource-percent", dice.between(20, 60) / 100.0);
      leaf.set("ordering-policy", dice.pick("fifo", "fair"));
      leaf.elements.put("maxAMShare", dice.between(20, 60) / 100.0);
      leaf.elements.put("schedulingPolicy", dice.pick("fifo", "fair", "fair"));
    }
    if (kind.equals("capacity-preemption")) {
      draft.site.put("yarn.resourcemanager.scheduler.monitor.enable", true);
    } else if (kind.equals("fair-preemption")) {
      draft.site.put("yarn.scheduler.fair.preemption", true);
      draft.fairTail.add(
          CaseFiles.element("defaultFairSharePreemptionTimeout", dice.between(10, 60)));
    }
  }
}
