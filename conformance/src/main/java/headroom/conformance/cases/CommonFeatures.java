package headroom.conformance.cases;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/** Features of clusters and workloads, which apply under every scheduler. */
final class CommonFeatures {
  private static final String GPU = "yarn.io/gpu";

  private CommonFeatures() {}

  /** Less work, so that a case takes the referee under a second. */
  static void brief(Draft draft) {
    draft.appCount = draft.appCount / 2;
    draft.meanTasks = draft.meanTasks / 2;
    draft.load *= 1.3;
    // Under some settings Hadoop preempts and restarts the same tasks for ever.
    draft.options.put("until", "2h");
  }

  /** As many decisions in fewer heartbeats, for families that are run by the thousand. */
  static void hurried(Draft draft) {
    brief(draft);
    draft.longestTypicalSeconds = 20;
    draft.options.put("until", "30m");
  }

  static void severalVcores(Draft draft) {
    draft.taskVcores = List.of(1, 1, 1, 2, 2, 3);
    draft.load *= 0.8;
  }

  static void largeTasks(Draft draft) {
    draft.taskMb = List.of(1024, 1024, 2048, 3072, 6144, 8192, 12288);
    draft.meanTasks = Math.min(draft.meanTasks, 35);
  }

  static void gpus(Draft draft) {
    Dice dice = draft.dice;
    draft.resourceTypes.put("yarn.resource-types", GPU);
    draft
        .addNodes("gpu", dice.between(3, 6), 64, 24)
        .putObject("resources")
        .put(GPU, dice.pick(4, 8));
    draft.editSome(
        0.3, app -> draft.anyStage(app).putObject("resources").put(GPU, dice.pick(1, 1, 2)));
  }

  /** Submissions to the wrong queue, and requests above the maximum allocation. */
  static void mistakes(Draft draft) {
    Dice dice = draft.dice;
    draft.editSome(
        0.1,
        app -> {
          switch (dice.between(0, 3)) {
            case 0 -> app.put("queue", dice.pick("root.nowhere", dice.among(draft.parents()).path));
            case 1 -> app.withObjectProperty("am").put("memory_mb", 17 * Draft.GIB);
            case 2 -> draft.anyStage(app).put("memory_mb", 17 * Draft.GIB);
            default -> draft.anyStage(app).put("vcores", 9);
          }
        });
  }

  static void churn(Draft draft) {
    Dice dice = draft.dice;
    draft.load *= 1.2;
    draft.onceTimed.add(
        spanMs -> {
          int groups = dice.between(3, 5);
          for (int i = 0; i < groups; i++) {
            ObjectNode group =
                draft.addNodes("spot" + i, dice.between(1, 3), dice.pick(16, 32), dice.pick(8, 16));
            int joinMs = i == 0 ? 0 : dice.between(0, spanMs);
            group.put("join", joinMs + "ms");
            if (i == 0 || dice.chance(0.8)) {
              group.put("leave", (joinMs + dice.between(spanMs / 10, spanMs / 2)) + "ms");
            }
          }
        });
  }

  static void singleAttempt(Draft draft) {
    draft.site.put("yarn.resourcemanager.am.max-attempts", 1);
  }

  /** Delays and minimum durations, a few of them longer than it takes to stall. */
  static void pauses(Draft draft) {
    Dice dice = draft.dice;
    IntSupplier pauseMs =
        () ->
            dice.chance(0.03)
                ? dice.between(600_000, 800_000)
                : dice.pick(1000, dice.between(1, 3000), dice.between(1, 90_000));
    draft.editSome(0.5, app -> draft.anyStage(app).put("delay_ms", pauseMs.getAsInt()));
    draft.editSome(
        0.3, app -> app.withObjectProperty("am").put("min_duration_ms", pauseMs.getAsInt()));
  }

  /** Stages without tasks, tasks without length, and masters without stages. It goes last. */
  static void emptyStages(Draft draft) {
    draft.editSome(
        0.3,
        app -> draft.anyStage(app).put("count", 0).put("duration_ms", 1000).remove("durations_ms"));
    draft.editSome(
        0.15,
        app -> draft.anyStage(app).put("count", 5).put("duration_ms", 0).remove("durations_ms"));
    draft.editSome(0.1, app -> app.putArray("stages"));
  }

  /** An end while work remains, and samples at odd times. */
  static void cutOff(Draft draft) {
    draft.options.put("sample", draft.dice.pick("3333ms", "7s", "10s"));
    draft.onceTimed.add(
        spanMs -> draft.options.put("until", draft.dice.between(spanMs / 2, spanMs) + "ms"));
  }

  /** Gives most users one to three groups, most of which are named like queues. */
  static void groups(Draft draft) {
    var mapping = new StringJoiner(";");
    for (String user : Draft.USERS) {
      int count = draft.dice.pick(0, 1, 2, 2, 2, 3, 3);
      mapping.add(user + "=" + String.join(",", draft.dice.sample(groupNames(draft), count)));
    }
    draft.site.put("hadoop.user.group.static.mapping.overrides", mapping.toString());
  }

  static List<String> groupNames(Draft draft) {
    return Stream.concat(Stream.of("staff"), draft.queues().stream().map(queue -> queue.name))
        .toList();
  }

  /** Returns a list of users and groups as Hadoop's ACLs have it. */
  static String anyAcl(Draft draft) {
    String users = String.join(",", draft.dice.sample(draft.users, draft.dice.between(1, 3)));
    String group = draft.dice.among(groupNames(draft));
    return draft.dice.pick("*", users, users + " " + group, " " + group);
  }

  /** Has some applications name no queue, or only the last part of one. */
  static void looseQueueNames(Draft draft) {
    draft.editSome(0.25, app -> app.put("queue", "default"));
    draft.editSome(
        0.25, app -> app.put("queue", app.get("queue").asText().replaceAll(".*\\.", "")));
  }
}
