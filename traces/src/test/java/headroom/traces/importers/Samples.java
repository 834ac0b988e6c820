package headroom.traces.importers;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;

/** The small traces in the test resources, each named after its format. */
final class Samples {
  private Samples() {}

  static List<String> names() {
    return List.of(
        "rm-log.txt",
        "rest.json",
        "rest.xml",
        "spark.json",
        "jhist.txt",
        "rumen.json",
        "sls.json",
        "synth.json",
        "swim.tsv",
        "swf.txt",
        "alibaba-batch.csv",
        "alibaba-batch.2017.csv",
        "alibaba-gpu.csv",
        "google.csv",
        "csv.csv");
  }

  static String text(String name) {
    try (InputStream in = Samples.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the job history as Avro itself encodes it in binary. */
  static byte[] binaryHistory() throws IOException {
    List<String> lines = text("jhist.txt").lines().filter(line -> !line.isBlank()).toList();
    Schema schema = new Schema.Parser().parse(lines.get(1));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.writeBytes(("Avro-Binary\n" + lines.get(1) + "\n").getBytes(StandardCharsets.UTF_8));
    Encoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
    for (String event : lines.subList(2, lines.size())) {
      Decoder decoder = DecoderFactory.get().jsonDecoder(schema, event);
      new GenericDatumWriter<>(schema)
          .write(new GenericDatumReader<>(schema).read(null, decoder), encoder);
    }
    return bytes.toByteArray();
  }
}
