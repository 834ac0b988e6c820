package headroom.conformance.cases;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes a draft as Hadoop's files, a workload and a scenario. No value in it needs escaping. */
final class CaseFiles {
  private static final String CAPACITY = "yarn.scheduler.capacity.";
  private static final YAMLMapper YAML =
      YAMLMapper.builder()
          .enable(YAMLGenerator.Feature.MINIMIZE_QUOTES)
          .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
          .build();

  private CaseFiles() {}

  static Path write(Draft draft, Path folder) throws IOException {
    Files.createDirectories(folder);
    ObjectNode scenario = Draft.object().put("scheduler", draft.scheduler);
    // The referee's tasks keep their durations.
    scenario.put("contention", "off");
    ArrayNode config = scenario.putArray("config");
    for (Map.Entry<String, List<String>> file : configuration(draft).entrySet()) {
      Files.write(folder.resolve(file.getKey()), file.getValue());
      config.add(file.getKey());
    }
    Files.write(
        folder.resolve("workload.jsonl"), draft.apps.stream().map(ObjectNode::toString).toList());
    for (Map.Entry<String, String> file : draft.otherFiles.entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
    scenario.put("workload", "workload.jsonl").setAll(draft.options);
    scenario.set("nodes", draft.nodes);
    return Files.writeString(folder.resolve("scenario.yaml"), YAML.writeValueAsString(scenario));
  }

  static String element(String name, Object content) {
    return "<" + name + ">" + content + "</" + name + ">";
  }

  private static Map<String, List<String>> configuration(Draft draft) {
    Map<String, List<String>> files = new LinkedHashMap<>();
    files.put("yarn-site.xml", properties(draft.site));
    if (draft.scheduler.equals("capacity")) {
      files.put("capacity-scheduler.xml", properties(capacityProperties(draft)));
    } else if (draft.scheduler.equals("fair")) {
      List<String> content = new ArrayList<>(fairQueue(draft.root));
      content.addAll(draft.fairTail);
      files.put("fair-scheduler.xml", nested("<allocations>", content, "</allocations>"));
    }
    if (!draft.resourceTypes.isEmpty()) {
      files.put("resource-types.xml", properties(draft.resourceTypes));
    }
    return files;
  }

  private static Map<String, Object> capacityProperties(Draft draft) {
    Map<String, Object> all = new LinkedHashMap<>();
    all.put(CAPACITY + "schedule-asynchronously.enable", false);
    draft.capacity.forEach((key, value) -> all.put(CAPACITY + key, value));
    Stream.concat(Stream.of(draft.root), draft.queues().stream())
        .forEach(
            queue ->
                queue.properties.forEach(
                    (key, value) -> all.put(CAPACITY + queue.path + "." + key, value)));
    return all;
  }

  private static List<String> properties(Map<String, Object> values) {
    List<String> lines = new ArrayList<>();
    values.forEach(
        (key, value) ->
            lines.add(element("property", element("name", key) + element("value", value))));
    return nested("<configuration>", lines, "</configuration>");
  }

  private static List<String> fairQueue(DraftQueue queue) {
    List<String> content = new ArrayList<>();
    queue.elements.forEach((name, value) -> content.add(element(name, value)));
    queue.children.forEach(child -> content.addAll(fairQueue(child)));
    return nested("<queue name=\"" + queue.name + "\">", content, "</queue>");
  }

  private static List<String> nested(String open, List<String> content, String close) {
    List<String> lines = new ArrayList<>(List.of(open));
    content.forEach(line -> lines.add("  " + line));
    lines.add(close);
    return lines;
  }
}
