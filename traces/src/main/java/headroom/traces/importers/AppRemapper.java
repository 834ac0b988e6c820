package headroom.traces.importers;

import headroom.engine.conf.ConfKey;
import headroom.engine.conf.SparkContainers;
import headroom.engine.input.Setting;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Moves applications to the queues and users that the options name, and strips what they drop. */
final class AppRemapper {
  private static final String ROOT = "root.";

  /** Sends the queues that match a name, or a prefix and a star, to another queue. */
  private record QueueRule(Setting source, String from, String to) {
    boolean matches(String queue) {
      return from.endsWith("*")
          ? withoutRoot(queue).startsWith(from.substring(0, from.length() - 1))
          : withoutRoot(queue).equals(from);
    }
  }

  private final List<QueueRule> rules;
  private final Set<QueueRule> unmatched;
  private final List<String> queues;
  private final long users;
  private final Set<String> droppedResources = new HashSet<>();
  private final boolean dropLabels;
  private long position;

  AppRemapper(ImportOptions options) {
    rules = options.all("map-queue").stream().map(AppRemapper::rule).toList();
    unmatched = new LinkedHashSet<>(rules);
    queues = options.all("queue").stream().flatMap(setting -> setting.asList().stream()).toList();
    users = options.count("users", 0);
    options.all("drop-resource").forEach(setting -> droppedResources.addAll(setting.asList()));
    dropLabels = options.flag("drop-labels");
  }

  /** Takes applications in order of submission, and gives them queues and users in turn. */
  AppSpec apply(AppSpec app) {
    long turn = users == 0 ? position : position % users;
    position++;
    MasterSpec master = app.master();
    List<StageSpec> stages = app.stages().stream().map(this::stripped).toList();
    // A user stays in one queue, as a tenant would, unless there are too few users to fill them.
    String queue = queue(app.queue(), users >= queues.size() ? turn : position - 1);
    AppSpec remapped =
        new AppSpec(
            app.id(),
            app.submitMs(),
            queue,
            users == 0 ? app.user() : "user" + (turn + 1),
            app.priority(),
            new MasterSpec(
                stripped(master.size()),
                dropLabels ? null : master.label(),
                master.minDurationMs()),
            stages,
            app.framework(),
            stripped(app.conf()),
            app.reservation(),
            app.recorded(),
            app.location(),
            app.after(),
            app.deadlineMs());
    // Under another user's name it is still the application that the cluster ran in that queue.
    boolean moved = ImportMark.PLACED.isOn(app) && !isSameQueue(app.queue(), queue);
    return moved
        ? ImportMark.withRecordedDurations(ImportMark.PLACED.set(remapped, false))
        : remapped;
  }

  /** Returns the mappings that no application's queue has matched. */
  List<Setting> unmatched() {
    return unmatched.stream().map(QueueRule::source).toList();
  }

  private String queue(String recorded, long turn) {
    for (QueueRule rule : rules) {
      if (rule.matches(recorded)) {
        unmatched.remove(rule);
        return rule.to();
      }
    }
    return queues.isEmpty() ? recorded : queues.get((int) (turn % queues.size()));
  }

  private StageSpec stripped(StageSpec stage) {
    return stage.withRequest(stripped(stage.size()), dropLabels ? null : stage.label());
  }

  private Map<String, String> stripped(Map<String, String> conf) {
    if (droppedResources.isEmpty()) {
      return conf;
    }
    Map<String, String> kept = new TreeMap<>(conf);
    droppedResources.forEach(type -> kept.remove(SparkContainers.amountKey(type)));
    if (droppedResources.contains(Apps.GPU)) {
      kept.remove(ConfKey.TASK_GPUS.property());
    }
    return kept;
  }

  private Size stripped(Size size) {
    Map<String, Long> kept = new TreeMap<>(size.milliOthers());
    kept.keySet().removeAll(droppedResources);
    return new Size(size.memoryMb(), size.milliVcores(), kept);
  }

  private static QueueRule rule(Setting setting) {
    String[] sides = setting.value().split("=", -1);
    if (sides.length != 2 || sides[0].isBlank() || sides[1].isBlank()) {
      throw setting.invalid(
          "is not a mapping", "write FROM=TO, such as etl=root.batch or 'users.*=adhoc'");
    }
    return new QueueRule(setting, withoutRoot(sides[0].strip()), sides[1].strip());
  }

  /** Before Hadoop 3.3 the Capacity Scheduler recorded only the last part of a queue's path. */
  private static boolean isSameQueue(String recorded, String other) {
    return withoutRoot(recorded).equals(withoutRoot(other))
        || (!recorded.contains(".") && other.endsWith("." + recorded));
  }

  private static String withoutRoot(String queue) {
    return queue.startsWith(ROOT) ? queue.substring(ROOT.length()) : queue;
  }
}
