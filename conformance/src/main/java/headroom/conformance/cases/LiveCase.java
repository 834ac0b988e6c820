package headroom.conformance.cases;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A few minutes of contended work in two queues, small enough for real NodeManagers on one host.
 */
final class LiveCase {
  private static final int APPS = 48;
  private static final int ARRIVALS_MS = 120_000;

  private LiveCase() {}

  static void apply(Draft draft) {
    Dice dice = draft.dice;
    draft.addNodes("worker", 4, 6, 8);
    draft.site.put("yarn.scheduler.maximum-allocation-mb", 6 * Draft.GIB);
    draft.root.addChildren(List.of("etl", "adhoc"), new int[] {60, 40});
    draft.leaves().forEach(queue -> queue.set("user-limit-factor", 3));
    draft.capacity.put("maximum-am-resource-percent", 0.2);
    int[] timesMs =
        IntStream.generate(() -> dice.between(0, ARRIVALS_MS)).limit(APPS).sorted().toArray();
    for (int i = 0; i < APPS; i++) {
      ObjectNode app =
          SmallCase.addApp(draft, draft.leaves().get(i % 2).path, draft.anyUser(), Draft.GIB)
              .put("submit_ms", timesMs[i] - timesMs[0]);
      ObjectNode map =
          app.putArray("stages").addObject().put("name", "map").put("memory_mb", Draft.GIB);
      SmallCase.addDurations(dice, map, dice.between(2, 7), 12_000);
      if (dice.chance(0.5)) {
        ObjectNode reduce =
            app.withArrayProperty("stages")
                .addObject()
                .put("name", "reduce")
                .put("memory_mb", 2 * Draft.GIB);
        reduce.putArray("after").add("map");
        SmallCase.addDurations(dice, reduce, dice.between(1, 2), 8000);
      }
    }
  }
}
