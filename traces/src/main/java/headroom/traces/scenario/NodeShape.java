package headroom.traces.scenario;

import headroom.engine.input.InputException;
import headroom.engine.input.SettingTree;
import headroom.engine.spec.Size;
import headroom.traces.io.Amounts;
import headroom.traces.io.YamlMapping;
import headroom.traces.io.YamlTree;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A type of node that could be bought, and what one costs.
 *
 * @param milliCores its real cores; null for as many as its vcores
 */
public record NodeShape(String name, Size size, @Nullable Long milliCores, double pricePerHour) {
  private static final List<String> KEYS =
      List.of("name", "memory", "vcores", "cores", "resources", "price");
  private static final long HIGHEST_PRICE = 1_000_000_000;

  /** Reads the file of {@code plan --shapes}: a YAML list, on its own or under {@code shapes}. */
  public static List<NodeShape> readAll(Path file) {
    SettingTree tree = YamlTree.read(file);
    List<SettingTree> items =
        tree.isList()
            ? tree.children()
            : new YamlMapping(tree, "a file of shapes", List.of("shapes")).items("shapes");
    if (items.isEmpty()) {
      throw new InputException(
          tree.location(),
          "the file lists no shapes",
          "write lines such as: - {name: large, memory: 128GiB, vcores: 32, price: 1.5}");
    }
    return YamlMapping.listOf(items, "shape", KEYS).stream().map(NodeShape::of).toList();
  }

  private static NodeShape of(YamlMapping shape) {
    double price = Amounts.number(shape.get("price"), 0, HIGHEST_PRICE);
    return new NodeShape(
        shape.get("name").value(), Amounts.size(shape), Amounts.milliCores(shape), price);
  }
}
