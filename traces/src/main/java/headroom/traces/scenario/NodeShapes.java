package headroom.traces.scenario;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.traces.io.Amounts;
import headroom.traces.io.Block;
import headroom.traces.io.TextInput;
import headroom.traces.io.YamlTree;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads the node types of {@code plan --shapes}: a YAML list, on its own or under {@code shapes}.
 */
public final class NodeShapes {
  private static final List<String> KEYS =
      List.of("name", "memory", "vcores", "resources", "price");
  private static final long HIGHEST_PRICE = 1_000_000_000;

  private NodeShapes() {}

  public static List<NodeShape> read(Path file) {
    SettingTree tree = YamlTree.read(TextInput.text(file), file.toString());
    List<SettingTree> items =
        tree.isList()
            ? tree.children()
            : new Block(tree, "a file of shapes", List.of("shapes")).items("shapes");
    Map<String, NodeShape> byName = new LinkedHashMap<>();
    for (SettingTree item : items) {
      Block shape = new Block(item, "a shape", KEYS);
      Setting name = shape.get("name");
      double price = Amounts.number(shape.get("price"), 0, HIGHEST_PRICE);
      if (byName.put(name.value(), new NodeShape(name.value(), Amounts.size(shape), price))
          != null) {
        throw name.invalid("is used twice", "give each shape a name of its own");
      }
    }
    if (byName.isEmpty()) {
      throw new InputException(
          tree.location(),
          "the file lists no shapes",
          "write lines such as: - {name: large, memory: 128GiB, vcores: 32, price: 1.5}");
    }
    return List.copyOf(byName.values());
  }
}
