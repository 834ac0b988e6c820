package headroom.traces.config.edit;

import headroom.engine.input.Settings;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes the body of {@code PUT /ws/v1/cluster/scheduler-conf}. */
final class SchedulerConfUpdate {
  private SchedulerConfUpdate() {}

  /** The changes are properties of the Capacity Scheduler; all properties tell its queues. */
  static String of(Map<String, String> changes, Settings all) {
    Map<String, Map<String, String>> byQueue = new TreeMap<>();
    Map<String, String> global = new TreeMap<>();
    changes.forEach(
        (name, value) -> {
          String rest = name.substring(SchedulerFiles.CAPACITY.length());
          if (rest.startsWith("root.")) {
            String queue = queueOf(rest, "root", all);
            byQueue
                .computeIfAbsent(queue, path -> new TreeMap<>())
                .put(rest.substring(queue.length() + 1), value);
          } else {
            global.put(name, value);
          }
        });
    StringBuilder body = new StringBuilder();
    byQueue.forEach(
        (queue, values) ->
            body.append(
                nest(
                    "update-queue",
                    EditedXml.element("queue-name", queue)
                        + "\n"
                        + nest("params", entries(values)))));
    if (!global.isEmpty()) {
      body.append(nest("global-updates", entries(global)));
    }
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + nest("sched-conf", body.toString());
  }

  private static String queueOf(String key, String parent, Settings all) {
    return all.find(SchedulerFiles.CAPACITY + parent + ".queues").stream()
        .flatMap(children -> children.asList().stream())
        .map(child -> parent + "." + child)
        .filter(child -> key.startsWith(child + "."))
        .findFirst()
        .map(child -> queueOf(key, child, all))
        .orElse(parent);
  }

  private static String entries(Map<String, String> values) {
    return values.entrySet().stream()
        .map(
            entry ->
                "<entry>"
                    + EditedXml.element("key", entry.getKey())
                    + EditedXml.element("value", entry.getValue())
                    + "</entry>\n")
        .collect(Collectors.joining());
  }

  private static String nest(String name, String content) {
    return "<" + name + ">\n" + content.indent(2) + "</" + name + ">\n";
  }
}
