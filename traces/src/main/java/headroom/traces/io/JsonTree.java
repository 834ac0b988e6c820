package headroom.traces.io;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import headroom.engine.input.Location;
import headroom.engine.input.SettingTree;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;

/** Reads JSON as the same tree of texts that {@link YamlTree} gives. */
public final class JsonTree {
  private final JsonParser json;
  private final String file;
  private int values;

  private JsonTree(JsonParser json, String file) {
    this.json = json;
    this.file = file;
  }

  /** What to do with a parser that stands before a text's first token. */
  public interface Use<T> {
    T apply(JsonParser json) throws IOException;
  }

  /** Reads a text's values, of which there is usually one, as the items of a list. */
  public static SettingTree read(Reader text, String file) {
    return parse(
        text,
        file,
        json -> {
          JsonTree reader = new JsonTree(json, file);
          List<SettingTree> roots = new ArrayList<>();
          while (json.nextToken() != null) {
            roots.add(reader.value(SettingTree.ITEM));
          }
          return Trees.branch("", roots, Location.of(file));
        });
  }

  /** Parses a text, and turns the faults of its syntax into input errors. */
  public static <T> T parse(Reader text, String file, Use<T> use) {
    try (JsonParser json = JsonSyntax.FACTORY.createParser(text)) {
      try {
        return use.apply(json);
      } catch (JsonProcessingException e) {
        throw JsonSyntax.describe(e, new Location(file, json.currentLocation().getLineNr()));
      }
    } catch (IOException e) {
      throw FileFaults.unreadable(file, e);
    }
  }

  /** Reads the value at whose first token the parser stands. */
  public static SettingTree readValue(JsonParser json, String file) throws IOException {
    return new JsonTree(json, file).value(SettingTree.ITEM);
  }

  private SettingTree value(String name) throws IOException {
    Location location = JsonSyntax.location(json, file);
    if (++values > InputLimits.TREE_VALUES) {
      throw InputLimits.exceeded(location, InputLimits.TREE_VALUES, "values in this file");
    }
    JsonToken token = json.currentToken();
    if (token.isScalarValue()) {
      return Trees.leaf(name, token == JsonToken.VALUE_NULL ? "" : json.getText(), location);
    }
    List<SettingTree> children = new ArrayList<>();
    while (!json.nextToken().isStructEnd()) {
      String key = SettingTree.ITEM;
      if (token == JsonToken.START_OBJECT) {
        key = json.currentName();
        json.nextToken();
      }
      children.add(value(key));
    }
    return Trees.branch(name, children, location);
  }
}
