package headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a command line printed, and its exit status. */
record Shell(int status, String out, String err) {
  static final Path EXAMPLES = Path.of("..", "examples");

  static Shell headroom(Object... args) {
    var out = new StringWriter();
    var err = new StringWriter();
    int status =
        Main.execute(
            new PrintWriter(out),
            new PrintWriter(err),
            Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
    return new Shell(status, out.toString(), err.toString());
  }

  static Path question(String name) {
    return EXAMPLES.resolve("questions").resolve(name).resolve("scenario.yaml");
  }

  /** Returns the rows of a table whose cells hold no comma. */
  static List<Map<String, String>> rows(Path table) throws IOException {
    List<String> lines = Files.readAllLines(table);
    String[] header = lines.get(0).split(",", -1);
    return lines.stream()
        .skip(1)
        .map(line -> line.split(",", header.length))
        .map(
            cells ->
                IntStream.range(0, header.length)
                    .boxed()
                    .collect(Collectors.toMap(column -> header[column], column -> cells[column])))
        .toList();
  }

  Shell done() {
    assertThat(status).as(err).isZero();
    return this;
  }

  JsonNode json() throws IOException {
    return new ObjectMapper().readTree(out);
  }
}
