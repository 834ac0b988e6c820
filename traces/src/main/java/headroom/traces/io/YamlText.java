package headroom.traces.io;

import headroom.engine.input.SettingTree;
import java.util.LinkedHashMap;
import java.util.Map;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

/** Writes a tree of texts as YAML that {@link YamlTree} reads back. */
public final class YamlText {
  private YamlText() {}

  /** Returns the text, without the keys that hold an empty text, list or mapping. */
  public static String of(SettingTree tree) {
    var options = new DumperOptions();
    options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
    // The reader takes every value as text, so only a word for nothing needs quotes.
    Resolver onlyNulls =
        new Resolver() {
          @Override
          protected void addImplicitResolvers() {
            addImplicitResolver(Tag.NULL, NULL, "~nN");
          }
        };
    var loading = new LoaderOptions();
    return new Yaml(
            new SafeConstructor(loading), new Representer(options), options, loading, onlyNulls)
        .dump(value(tree));
  }

  private static Object value(SettingTree tree) {
    if (tree.isList()) {
      return tree.children().stream().map(YamlText::value).toList();
    }
    Map<String, Object> entries = new LinkedHashMap<>();
    tree.children().forEach(child -> entries.put(child.name(), value(child)));
    entries.values().removeIf(""::equals);
    return entries.isEmpty() ? tree.text() : entries;
  }
}
