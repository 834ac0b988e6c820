package headroom.reports.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes JSON from maps, iterables, arrays of doubles, strings, numbers, booleans and null. Numbers
 * get at most six decimals, and those that are not finite become null.
 */
public final class Json {
  private static final JsonFactory FACTORY = new JsonFactory();
  private static final double MICRO = 1e6;
  private static final double LARGEST_WITH_DECIMALS = 1e9;

  /** A value that makes its JSON only when it is written. */
  public interface Value {
    Object toJson();
  }

  private Json() {}

  /** Returns an object that keeps its order, from a key, its value, the next key and so on. */
  public static Map<String, @Nullable Object> object(@Nullable Object... keysAndValues) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return object;
  }

  /** Returns indented text that ends with a line end. */
  public static String text(Object value) {
    var text = new StringWriter();
    writeIndented(text, value);
    return text.toString();
  }

  /** Returns text without any spacing. */
  public static String compact(Object value) {
    var text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      write(out, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  public static void write(Path file, Object value) {
    // Unlike Files.newBufferedWriter, this replaces half a surrogate pair instead of failing.
    try (Writer out = new OutputStreamWriter(Files.newOutputStream(file), StandardCharsets.UTF_8)) {
      writeIndented(out, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns a number as it will be when it has been written and read back. */
  public static double rounded(double number) {
    return Math.abs(number) < LARGEST_WITH_DECIMALS
        ? Math.rint(number * MICRO) / MICRO
        : Math.rint(number);
  }

  private static void writeIndented(Writer text, Object value) {
    var indenter = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      out.setPrettyPrinter(
          new DefaultPrettyPrinter(separators)
              .withObjectIndenter(indenter)
              .withArrayIndenter(indenter));
      write(out, value);
      out.writeRaw('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void write(JsonGenerator out, @Nullable Object value) throws IOException {
    if (value instanceof Value lazy) {
      write(out, lazy.toJson());
    } else if (value instanceof Double number) {
      writeNumber(out, number);
    } else if (value instanceof Map<?, ?> object) {
      out.writeStartObject();
      for (Map.Entry<?, ?> entry : object.entrySet()) {
        out.writeFieldName(entry.getKey().toString());
        write(out, entry.getValue());
      }
      out.writeEndObject();
    } else if (value instanceof Iterable<?> elements) {
      out.writeStartArray();
      for (Object element : elements) {
        write(out, element);
      }
      out.writeEndArray();
    } else if (value instanceof double[] numbers) {
      out.writeStartArray();
      for (double number : numbers) {
        writeNumber(out, number);
      }
      out.writeEndArray();
    } else {
      out.writeObject(value);
    }
  }

  private static void writeNumber(JsonGenerator out, double number) throws IOException {
    double rounded = rounded(number);
    if (!Double.isFinite(rounded)) {
      out.writeNull();
    } else if (rounded == Math.rint(rounded)) {
      out.writeNumber((long) rounded);
    } else {
      out.writeNumber(
          BigDecimal.valueOf(Math.round(rounded * MICRO), 6).stripTrailingZeros().toPlainString());
    }
  }
}
