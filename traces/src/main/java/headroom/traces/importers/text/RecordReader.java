package headroom.traces.importers.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import headroom.engine.input.Location;
import headroom.engine.input.SettingTree;
import headroom.traces.importers.ImportLimits;
import headroom.traces.importers.TraceFile;
import headroom.traces.io.FileErrors;
import headroom.traces.io.InputLimits;
import headroom.traces.io.JsonTree;
import headroom.traces.io.XmlDocument;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.io.input.SequenceReader;

/**
 * Streams the objects of a JSON or XML file. Of JSON only the wanted keys are kept, so that a log's
 * query plans and counters cost no memory. Errors never quote the file.
 */
public final class RecordReader {
  private static final JsonFactory JSON =
      JsonTree.syntax(ImportLimits.NESTING)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .build();

  private final Predicate<String> wanted;
  private final Set<String> wrappers;
  private final Set<String> maps;

  /**
   * Creates a reader of the given keys, at any depth.
   *
   * @param wrappers keys whose objects are records of their own, streamed one by one
   */
  public RecordReader(Predicate<String> wanted, String... wrappers) {
    this(wanted, Set.of(wrappers), Set.of());
  }

  private RecordReader(Predicate<String> wanted, Set<String> wrappers, Set<String> maps) {
    this.wanted = wanted;
    this.wrappers = wrappers;
    this.maps = maps;
  }

  /** Returns a reader that also keeps the objects right below a key, whatever their names. */
  public RecordReader withObjectsOf(String key) {
    return new RecordReader(wanted, wrappers, Set.of(key));
  }

  /** Returns a test for these keys. */
  public static Predicate<String> keys(String... keys) {
    return Set.of(keys)::contains;
  }

  /** Returns a test of whether a text starts as JSON does and has a key that matches. */
  public static Predicate<String> isJsonWith(String keyRegex) {
    Predicate<String> isJson = Pattern.compile("\\A\\s*+[{\\[/]").asPredicate();
    return isJson.and(Pattern.compile(keyRegex).asPredicate());
  }

  /** Reads the XML elements of one name: the root, or its children. */
  public static void readXml(TraceFile file, String name, Consumer<TraceRecord> handler) {
    Consumer<SettingTree> ifNamed =
        element -> {
          if (element.name().equals(name)) {
            handler.accept(new TraceRecord(element));
          }
        };
    try (BufferedReader text = file.text()) {
      XmlDocument xml = new XmlDocument(text, file.name(), element -> false);
      if (xml.name().equals(name)) {
        ifNamed.accept(xml.readElement());
      } else {
        xml.forEachChild(ifNamed);
      }
    } catch (IOException e) {
      throw FileErrors.unreadable(file.name(), e);
    }
  }

  /** Reads each file as a sequence or an array of JSON objects. */
  public void readJson(List<TraceFile> files, Consumer<TraceRecord> handler) {
    for (TraceFile file : files) {
      JsonTree.parse(
          JSON,
          file.text(),
          file.name(),
          json -> new JsonRecords(json, file, handler, () -> false).readAll());
    }
  }

  /** Reads JSON that follows a header, and calls {@code ifCutShort} if its last line is broken. */
  public void readJsonLog(
      TraceFile file, String header, Consumer<TraceRecord> handler, Runnable ifCutShort) {
    readJsonLog(file, header, handler, () -> false, ifCutShort);
  }

  /** Returns the first record of a log that matches, and reads no further. */
  public Optional<TraceRecord> findInLog(TraceFile file, Predicate<TraceRecord> test) {
    List<TraceRecord> found = new ArrayList<>(1);
    Consumer<TraceRecord> keep = each -> Optional.of(each).filter(test).ifPresent(found::add);
    readJsonLog(file, "", keep, () -> !found.isEmpty(), () -> {});
    return found.stream().findFirst();
  }

  private void readJsonLog(
      TraceFile file,
      String header,
      Consumer<TraceRecord> handler,
      BooleanSupplier isDone,
      Runnable ifCutShort) {
    int headerLines = (int) header.lines().count();
    BufferedReader body = file.text();
    FileErrors.reading(file.name(), () -> body.skip(header.length()));
    Reader text = new SequenceReader(new StringReader("\n".repeat(headerLines)), body);
    JsonTree.parse(
        JSON,
        text,
        file.name(),
        json -> {
          try {
            new JsonRecords(json, file, handler, isDone).readAll();
          } catch (JsonParseException e) {
            int line = json.currentLocation().getLineNr();
            try (BufferedReader again = file.text()) {
              if (line <= headerLines + 1 || !again.lines().skip(line).allMatch(String::isBlank)) {
                throw e;
              }
            }
            ifCutShort.run();
          }
        });
  }

  /** One pass over one file. */
  private final class JsonRecords extends JsonTree {

    private final Consumer<TraceRecord> handler;
    private final BooleanSupplier isDone;
    private int values;

    JsonRecords(
        JsonParser json, TraceFile file, Consumer<TraceRecord> handler, BooleanSupplier isDone) {
      super(json, file.name());
      this.isDone = isDone;

      this.handler = handler;
    }

    void readAll() throws IOException {
      while (!isDone.getAsBoolean()
          && json.nextToken() != null
          && !json.currentToken().isStructEnd()) {
        readRecords();
      }
    }

    private void readRecords() throws IOException {
      values = 0;
      if (json.isExpectedStartArrayToken()) {
        checkLimits(location());
        readAll();
      } else if (json.isExpectedStartObjectToken()) {
        SettingTree object = value("");
        if (!object.children().isEmpty()) {
          handler.accept(new TraceRecord(object));
        }
      }
    }

    @Override
    protected boolean keeps(String key) throws IOException {
      if (wrappers.contains(key)) {
        readRecords();
        return false;
      }
      if (!maps.isEmpty() && json.isExpectedStartObjectToken()) {
        String parentKey = json.getParsingContext().getParent().getParent().getCurrentName();
        if (parentKey != null && maps.contains(parentKey)) {
          return true;
        }
      }
      return wanted.test(key) && !json.hasToken(JsonToken.VALUE_NULL);
    }

    @Override
    protected void checkLimits(Location at) {
      int depth = json.getParsingContext().getNestingDepth();
      InputLimits.check(depth, ImportLimits.RECORD_NESTING, "levels of nesting in a record", at);
      InputLimits.check(++values, ImportLimits.VALUES_IN_RECORD, "values in one record", at);
    }
  }
}
