package headroom.cli;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Units;
import headroom.engine.spec.Size;
import headroom.traces.io.Amounts;
import headroom.traces.scenario.NodeShape;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Reads the value of {@code --shapes}: a file, or {@code NAME:MEMORY:VCORES:PRICE[:CORES],...}. */
final class ShapeList {
  private static final Location FLAG = Location.of("--shapes");

  private ShapeList() {}

  static List<NodeShape> parse(String text) {
    boolean isFile = text.chars().filter(letter -> letter == ':').count() < 2;
    return isFile
        ? NodeShape.readAll(Path.of(text))
        : Arrays.stream(text.split(",", -1)).map(ShapeList::shape).toList();
  }

  private static NodeShape shape(String text) {
    String[] fields = text.split("[:=]", -1);
    if (fields.length != 4 && fields.length != 5) {
      throw new InputException(
          FLAG,
          "'" + text + "' is not a node type",
          "write NAME:MEMORY:VCORES:PRICE, such as large:256GiB:32:2.02, with :CORES after it if those differ"
              + " from the vcores, or name a YAML file");
    }
    Setting price = new Setting("price", fields[3], FLAG);
    if (price.asDouble() < 0) {
      throw price.invalid("is negative", "give the price of one node for one hour");
    }
    return new NodeShape(
        fields[0].strip(),
        Size.of(
            Units.parseMb(new Setting("memory", fields[1], FLAG)),
            new Setting("vcores", fields[2], FLAG).asInt()),
        fields.length == 5 ? Amounts.milliCores(new Setting("cores", fields[4], FLAG)) : null,
        price.asDouble());
  }
}
