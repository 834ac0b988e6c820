package headroom.engine.input;

import headroom.engine.api.Api;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Nested settings: an XML element or a YAML block. A YAML mapping has a child for each key, and a
 * YAML list a child named {@link #ITEM} for each item.
 *
 * @param text the element's own text or the scalar, empty if there is none. It is trimmed, but for
 *     an ACL or a quoted scalar, in which blanks count
 */
@Api
public record SettingTree(
    String name,
    String text,
    Map<String, String> attributes,
    List<SettingTree> children,
    Location location) {
  public static final String ITEM = "-";

  /** Returns the last child of that name, since a later one overrides an earlier. */
  public Optional<SettingTree> child(String childName) {
    for (int i = children.size() - 1; i >= 0; i--) {
      if (children.get(i).name.equals(childName)) {
        return Optional.of(children.get(i));
      }
    }
    return Optional.empty();
  }

  /** Returns whether this is a YAML list with items. */
  public boolean isList() {
    return !children.isEmpty() && children.get(0).name.equals(ITEM);
  }

  /** Returns the text as a setting, for its parsers and errors. */
  public Setting asSetting() {
    return new Setting(name, text, location);
  }
}
