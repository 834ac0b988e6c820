package headroom.conformance.cases;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;

/** The base of every small case: a dozen nodes, a handful of queues, and more work than fits. */
final class SmallCase {
  private SmallCase() {}

  static void cluster(Draft draft) {
    Dice dice = draft.dice;
    draft.addNodes("worker", dice.between(5, 16), dice.pick(16, 24, 32), dice.pick(8, 12, 16));
    if (dice.chance(0.6)) {
      draft.addNodes("big", dice.between(1, 5), dice.pick(48, 64), dice.pick(16, 24));
    }
    draft.maybe(0.3, draft.site, "yarn.scheduler.minimum-allocation-mb", 512);
    draft.maybe(
        0.2, draft.site, "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", 500, 3000);
  }

  static void tree(Draft draft) {
    Dice dice = draft.dice;
    int width = dice.between(2, 4);
    draft.root.addChildren(
        List.of("etl", "adhoc", "ml", "bi").subList(0, width), dice.percentages(width));
    for (DraftQueue parent : dice.sample(draft.root.children, dice.between(1, 2))) {
      draft.addQueues(parent, parent.name, dice.between(2, 3));
    }
    draft.capacity.put("maximum-am-resource-percent", dice.pick(0.2, 0.3, 0.4));
    draft.forSome(
        draft.queues(),
        0.4,
        queue -> queue.set("maximum-capacity", dice.between(queue.percent, 100)));
    draft.leaves().forEach(queue -> queue.set("user-limit-factor", dice.pick(2, 4, 10)));
    draft.maybe(0.5, draft.capacity, "per-node-heartbeat.maximum-offswitch-assignments", 2, 4, 100);
  }

  /** Adds applications of one to three stages, which arrive at the draft's load. */
  static void workload(Draft draft) {
    Dice dice = draft.dice;
    double workMbMs = 0;
    for (int i = 0; i < draft.appCount; i++) {
      ObjectNode app = addApp(draft, draft.anyLeaf().path, draft.anyUser(), dice.pick(1024, 2048));
      int stages = dice.pick(1, 2, 2, 3);
      for (int position = 0; position < stages; position++) {
        workMbMs += addStage(draft, app.withArrayProperty("stages"));
      }
    }
    int spanMs = Math.max(10_000, (int) (workMbMs / (double) draft.memoryMb() / draft.load));
    int[] timesMs =
        IntStream.generate(() -> dice.between(0, spanMs)).limit(draft.appCount).sorted().toArray();
    int submitMs = 0;
    for (int i = 0; i < draft.appCount; i++) {
      submitMs = i > 0 && dice.chance(0.1) ? submitMs : timesMs[i];
      ObjectNode app = draft.apps.get(i).put("submit_ms", submitMs);
      draft.edits.forEach(edit -> edit.accept(app));
    }
    draft.onceTimed.forEach(step -> step.accept(spanMs));
  }

  static ObjectNode addApp(Draft draft, String queue, String user, int masterMb) {
    ObjectNode app =
        Draft.object()
            .put("id", "app-" + draft.apps.size())
            .put("submit_ms", 0)
            .put("queue", queue)
            .put("user", user);
    app.putObject("am").put("memory_mb", masterMb).put("vcores", 1);
    draft.apps.add(app);
    return app;
  }

  /** Returns about how much work the new stage is. */
  private static double addStage(Draft draft, ArrayNode stages) {
    Dice dice = draft.dice;
    int position = stages.size();
    int count = 1 + Math.min(300, (int) dice.exponential(draft.meanTasks / (position + 1.0)));
    int memoryMb = dice.among(draft.taskMb);
    ObjectNode stage =
        stages
            .addObject()
            .put("name", "s" + position)
            .put("memory_mb", memoryMb)
            .put("vcores", dice.among(draft.taskVcores));
    if (position > 0 && dice.chance(0.75)) {
      ArrayNode after = stage.putArray("after");
      IntStream.range(dice.between(0, position - 1), position)
          .forEach(earlier -> after.add("s" + earlier));
    }
    int typicalMs =
        dice.between(1 + draft.longestTypicalSeconds / 8, draft.longestTypicalSeconds) * 1000;
    if (dice.chance(0.3)) {
      stage.put("count", count).put("duration_ms", typicalMs);
    } else {
      addDurations(dice, stage, count, typicalMs);
    }
    return (double) count * typicalMs * memoryMb;
  }

  static LongSummaryStatistics addDurations(Dice dice, ObjectNode stage, int count, int medianMs) {
    ArrayNode durations = stage.putArray("durations_ms");
    var statistics = new LongSummaryStatistics();
    for (int task = 0; task < count; task++) {
      long durationMs = (long) dice.logNormal(medianMs, 0.5) + 1;
      durations.add(durationMs);
      statistics.accept(durationMs);
    }
    return statistics;
  }
}
