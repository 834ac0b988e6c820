package headroom.traces.init;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Warnings;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Size;
import headroom.traces.importers.Apps;
import headroom.traces.importers.TraceFile;
import headroom.traces.importers.text.TraceRecord;
import headroom.traces.init.NodeCounter.NodeKind;
import headroom.traces.io.Amounts;
import headroom.traces.io.FileErrors;
import headroom.traces.io.InputLimits;
import headroom.traces.io.JsonTree;
import headroom.traces.io.LimitedReader;
import headroom.traces.io.Syntax;
import headroom.traces.io.TextInput;
import headroom.traces.io.XmlDocument;
import headroom.traces.io.YamlMapping;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads a list of nodes, one at a time: the REST API's {@code /nodes} as JSON or XML, or SLS's. A
 * table goes to {@link AlibabaNodes}.
 */
final class NodeDump {
  private static final Logger LOG = LoggerFactory.getLogger(NodeDump.class);
  private static final long SLS_MEMORY_MB = 10_240;
  private static final long SLS_VCORES = 10;
  private static final int MOST_VERSIONS = 20;
  private static final List<String> SLS_KEYS = List.of("node", "memory-mb", "vcores", "labels");

  private final NodeCounter counter = new NodeCounter();
  private final String file;
  private final long assumedVcores;
  private final Warnings warnings;
  private final Map<String, Setting> versions = new LinkedHashMap<>();
  private boolean inRack;

  /** The running nodes, and the versions of Hadoop that they report, each where it first shows. */
  record DumpedNodes(List<NodeGroup> groups, List<Setting> versions) {}

  private NodeDump(String file, long assumedVcores, Warnings warnings) {
    this.file = file;
    this.assumedVcores = assumedVcores;
    this.warnings = warnings;
  }

  /** Returns the running nodes. Those of the oldest versions get {@code assumedVcores}. */
  static DumpedNodes read(Path file, long assumedVcores, Warnings warnings) {
    NodeDump dump = new NodeDump(file.toString(), assumedVcores, warnings);
    try (BufferedReader text = TextInput.text(file)) {
      Syntax syntax = Syntax.of(text);
      LOG.debug("Reading {} as a list of nodes", file);
      var limited =
          new LimitedReader(text, Location.of(dump.file), InputLimits.TEXT_CHARS, "for one node");
      switch (syntax) {
        case XML -> dump.readXml(limited);
        case JSON ->
            JsonTree.parse(
                JsonTree.FACTORY, limited, dump.file, json -> dump.readJson(json, limited));
        case KEY_VALUE, YAML -> AlibabaNodes.read(TraceFile.of(file), dump.counter, warnings);
      }
    } catch (IOException e) {
      throw FileErrors.unreadable(dump.file, e);
    }
    return new DumpedNodes(
        dump.counter.groups(Location.of(dump.file), warnings), List.copyOf(dump.versions.values()));
  }

  private void readXml(LimitedReader text) {
    XmlDocument xml = new XmlDocument(text, file, element -> false);
    if (xml.name().equals("nodes")) {
      xml.forEachChild(
          node -> {
            text.startPart(node.location());
            add(node);
          });
    } else if (xml.name().startsWith("node")) {
      add(xml.readElement());
    }
  }

  private void readJson(JsonParser json, LimitedReader text) throws IOException {
    for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
      inRack |= token == JsonToken.FIELD_NAME && json.currentName().equals("rack");
      if (token == JsonToken.START_OBJECT && isNode(json)) {
        JsonTree node = new JsonTree(json, file);
        text.startPart(node.location());
        add(node.value(SettingTree.ITEM));
      }
    }
  }

  /** A node is the value of "node", or an item of the list "node" or "nodes". */
  private static boolean isNode(JsonParser json) {
    var parent = json.getParsingContext().getParent();
    String key = (parent.inArray() ? parent.getParent() : parent).getCurrentName();
    return "node".equals(key) || (parent.inArray() && "nodes".equals(key));
  }

  private void add(SettingTree node) {
    Optional<Setting> slsName = text(node, "node");
    String state = text(node, "state").map(Setting::value).orElse("RUNNING");
    if (slsName.isPresent()) {
      counter.add(slsName.get().value(), slsKind(node), node.location());
    } else if (inRack && node.children().isEmpty()) {
      // SLS counts a node without a name, and its own sample has one.
      counter.add(node.location().toString(), slsKind(node), node.location());
    } else if (state.equalsIgnoreCase("RUNNING")) {
      String id = text(node, "id").orElseThrow(() -> lacks(node, "id")).value();
      counter.add(id, restKind(node), node.location());
      text(node, "version")
          .filter(unused -> versions.size() < MOST_VERSIONS)
          .ifPresent(version -> versions.putIfAbsent(version.value(), version));
    } else {
      counter.leaveOut(state);
    }
  }

  private NodeKind restKind(SettingTree node) {
    long memoryMb =
        sum(node, "usedMemoryMB", "availMemoryMB", InputLimits.MEMORY_MB)
            .orElseThrow(() -> lacks(node, "availMemoryMB"));
    Optional<Long> vcores =
        sum(node, "usedVirtualCores", "availableVirtualCores", InputLimits.VCORES);
    if (vcores.isEmpty()) {
      warnings.add(node.location(), "the dump has no vcores, so each node gets " + assumedVcores);
    }
    Map<String, Long> milliOthers = new TreeMap<>();
    for (String part : List.of("usedResource", "availableResource")) {
      TraceRecord list = new TraceRecord(node).object(part).object("resourceInformations");
      list.values("resourceInformation").forEach(resource -> addResource(resource, milliOthers));
    }
    sum(node, "usedGPUs", "availableGPUs", InputLimits.RESOURCE_AMOUNT)
        .ifPresent(gpus -> milliOthers.putIfAbsent(Apps.GPU, gpus * Size.MILLI));
    milliOthers.values().removeIf(amount -> amount <= 0);
    List<SettingTree> listed = new TraceRecord(node).values("nodeLabels");
    List<String> labels = listed.stream().map(label -> label.text().strip()).toList();
    Size size = new Size(memoryMb, vcores.orElse(assumedVcores) * Size.MILLI, milliOthers);
    return new NodeKind(size, onlyLabel(labels, node));
  }

  private static void addResource(SettingTree resource, Map<String, Long> milliOthers) {
    String name = text(resource, "name").map(Setting::value).orElse(ResourceTypes.MEMORY);
    if (!name.equals(ResourceTypes.MEMORY) && !name.equals(ResourceTypes.VCORES)) {
      long value = amount(resource, "value", InputLimits.RESOURCE_AMOUNT).orElse(0L);
      milliOthers.merge(name, value * Size.MILLI, Long::sum);
    }
  }

  private NodeKind slsKind(SettingTree node) {
    Map<String, Long> milliOthers = new TreeMap<>();
    node.children().stream()
        .filter(field -> !SLS_KEYS.contains(field.name()))
        .forEach(field -> Amounts.putResource(milliOthers, YamlMapping.scalar(field)));
    long memoryMb = text(node, "memory-mb").map(Amounts::memoryMb).orElse(SLS_MEMORY_MB);
    long milliVcores =
        text(node, "vcores")
            .map(vcores -> Amounts.thousandths(vcores, InputLimits.VCORES))
            .orElse(SLS_VCORES * Size.MILLI);
    List<String> labels =
        text(node, "labels").map(Setting::asList).orElse(List.of()).stream()
            .map(label -> label.split("\\(", -1)[0])
            .toList();
    return new NodeKind(new Size(memoryMb, milliVcores, milliOthers), onlyLabel(labels, node));
  }

  private String onlyLabel(List<String> labels, SettingTree node) {
    if (labels.size() > 1) {
      warnings.add(node.location(), "YARN allows a node one label, so only the first is kept");
    }
    return labels.isEmpty() ? "" : labels.get(0);
  }

  /** What is available is negative on a node that has been shrunk below its use. */
  private static Optional<Long> sum(SettingTree node, String used, String available, long most) {
    return amount(node, available, most)
        .map(free -> Math.max(0, Math.min(most, free + amount(node, used, most).orElse(0L))));
  }

  private static Optional<Long> amount(SettingTree tree, String key, long most) {
    return text(tree, key).map(value -> Amounts.whole(value, -most, most));
  }

  private static Optional<Setting> text(SettingTree tree, String key) {
    return tree.child(key).map(YamlMapping::scalar).filter(setting -> !setting.value().isEmpty());
  }

  private static InputException lacks(SettingTree node, String field) {
    String remedy = "save the answer of /ws/v1/cluster/nodes as it is";
    return new InputException(node.location(), "this node has no " + field, remedy);
  }
}
