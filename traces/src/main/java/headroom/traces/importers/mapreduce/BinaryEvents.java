package headroom.traces.importers.mapreduce;

import headroom.engine.input.InputException;
import headroom.engine.input.SettingTree;
import headroom.traces.importers.ImportLimits;
import headroom.traces.importers.TraceFile;
import headroom.traces.importers.text.TraceRecord;
import headroom.traces.io.InputLimits;
import headroom.traces.io.Trees;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/**
 * Decodes job history in Avro's binary encoding, by the schema in its second line. Events come out
 * in the shape that the JSON encoding gives them. What is not wanted is skipped, never built.
 * Avro's own GenericDatumReader would allocate whatever length a damaged file claims for a text.
 */
final class BinaryEvents {
  private static final int MOST_SCHEMA_PARTS = 10_000;
  private static final int MOST_ARRAY_ITEMS = 100_000;
  private static final int MOST_SCHEMA_DEPTH = 32;

  private final TraceFile file;
  private final Predicate<String> wanted;
  private final BinaryDecoder decoder;
  private int schemaParts;

  /** Of the present event. */
  private int arrayItems;

  private BinaryEvents(TraceFile file, Predicate<String> wanted, InputStream in) {
    this.file = file;
    this.wanted = wanted;
    decoder = DecoderFactory.get().binaryDecoder(in, null);
  }

  /** Reads the events up to the end of the file, or to an event that is cut short. */
  static void read(TraceFile file, Predicate<String> wanted, Consumer<TraceRecord> handler) {
    try (InputStream in = new BufferedInputStream(file.bytes())) {
      line(in);
      Schema schema = schema(line(in), file);
      new BinaryEvents(file, wanted, in).readAll(schema, handler);
    } catch (IOException
        | AvroRuntimeException
        | IndexOutOfBoundsException
        | UnsupportedOperationException
        | IllegalArgumentException e) {
      throw new InputException(
          file.at(3),
          "the binary events are damaged",
          "copy the file again, as binary and not as text");
    }
  }

  private static String line(InputStream in) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int b; (b = in.read()) >= 0 && b != '\n' && line.size() < InputLimits.TEXT_CHARS; ) {
      line.write(b);
    }
    return line.toString(StandardCharsets.UTF_8);
  }

  private static Schema schema(String json, TraceFile file) {
    try {
      return new Schema.Parser().setValidateDefaults(false).parse(json);
    } catch (RuntimeException | StackOverflowError e) {
      throw badSchema(file); // Avro's parser fails in many ways, some of them unchecked.
    }
  }

  private static InputException badSchema(TraceFile file) {
    return new InputException(
        file.at(2), "this line is not the Avro schema of job history", "copy the file again");
  }

  private void readAll(Schema schema, Consumer<TraceRecord> handler) throws IOException {
    if (schema.getType() != Schema.Type.RECORD || !takesBytes(schema, 0)) {
      throw badSchema(file);
    }
    while (!decoder.isEnd()) {
      arrayItems = 0;
      try {
        handler.accept(new TraceRecord(record("", schema)));
      } catch (EOFException cutShort) {
        return;
      }
    }
  }

  /**
   * Returns whether every value of a schema takes up bytes. Refuses a schema whose values could be
   * endless: a recursive one, or an array of empty values.
   */
  private boolean takesBytes(Schema schema, int depth) {
    if (++schemaParts > MOST_SCHEMA_PARTS || depth > MOST_SCHEMA_DEPTH) {
      throw badSchema(file);
    }
    List<Schema> parts =
        switch (schema.getType()) {
          case RECORD -> schema.getFields().stream().map(Schema.Field::schema).toList();
          case UNION -> schema.getTypes();
          case ARRAY -> List.of(schema.getElementType());
          case MAP -> List.of(schema.getValueType());
          default -> List.of();
        };
    boolean anyPart = false;
    for (Schema part : parts) {
      anyPart |= takesBytes(part, depth + 1);
    }
    if (schema.getType() == Schema.Type.ARRAY && !anyPart) {
      throw badSchema(file);
    }
    return switch (schema.getType()) {
      case RECORD -> anyPart;
      case NULL, FIXED -> false;
      default -> true;
    };
  }

  private SettingTree record(String name, Schema schema) throws IOException {
    List<SettingTree> fields = new ArrayList<>();
    for (Schema.Field field : schema.getFields()) {
      if (wanted.test(field.name())) {
        fields.add(value(field.name(), field.schema()));
      } else {
        GenericDatumReader.skip(field.schema(), decoder);
      }
    }
    return Trees.branch(name, fields, file.at(0));
  }

  private SettingTree value(String key, Schema schema) throws IOException {
    return switch (schema.getType()) {
      case RECORD -> Trees.branch(key, List.of(record(schema.getFullName(), schema)), file.at(0));
      case ARRAY -> array(key, schema.getElementType());
      case UNION -> value(key, schema.getTypes().get(decoder.readIndex()));
      default -> Trees.leaf(key, text(schema), file.at(0));
    };
  }

  private SettingTree array(String key, Schema element) throws IOException {
    List<SettingTree> items = new ArrayList<>();
    for (long block = decoder.readArrayStart(); block > 0; block = decoder.arrayNext()) {
      for (long item = 0; item < block; item++) {
        InputLimits.check(++arrayItems, MOST_ARRAY_ITEMS, "counters in one event", file.at(0));
        items.add(value(SettingTree.ITEM, element));
      }
    }
    return Trees.branch(key, items, file.at(0));
  }

  private String text(Schema schema) throws IOException {
    return switch (schema.getType()) {
      case ENUM -> schema.getEnumSymbols().get(decoder.readEnum());
      case INT, LONG -> Long.toString(decoder.readLong());
      case BOOLEAN -> Boolean.toString(decoder.readBoolean());
      case STRING -> {
        double length = (double) decoder.readLong();
        ImportLimits.check(length, InputLimits.TEXT_CHARS, "the length of a text", file.at(0));
        byte[] text = new byte[(int) length];
        decoder.readFixed(text);
        yield new String(text, StandardCharsets.UTF_8);
      }
      default -> {
        GenericDatumReader.skip(schema, decoder);
        yield "";
      }
    };
  }
}
