package headroom.traces.io;

import headroom.engine.input.Location;
import headroom.engine.input.SettingTree;
import java.util.List;
import java.util.Map;

/** Builds settings that have no attributes. */
public final class Trees {
  private Trees() {}

  public static SettingTree leaf(String name, String text, Location location) {
    return new SettingTree(name, text, Map.of(), List.of(), location);
  }

  public static SettingTree branch(String name, List<SettingTree> children, Location location) {
    return new SettingTree(name, "", Map.of(), List.copyOf(children), location);
  }
}
