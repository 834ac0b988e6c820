package headroom.reports.html;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One tab of a headless Chromium, driven by its DevTools protocol so that input is real input. */
final class Chromium {

  private static final String LISTENING = "DevTools listening on ";
  private static final List<String> FLAGS =
      List.of(
          "--headless",
          "--disable-gpu",
          "--disable-quic",
          "--no-first-run",
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-sync",
          "--hide-scrollbars",
          "--remote-debugging-port=0");

  /** Only there so that a browser that hangs fails the build instead of holding it. */
  private static final int PATIENCE_SECONDS = 300;

  private final ObjectMapper json = new ObjectMapper();
  private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
  private final Process process;
  private final WebSocket socket;
  private String session = "";
  private int calls;

  Chromium(Path program, Path folder) throws Exception {
    List<String> command = new ArrayList<>(List.of(program.toString()));
    command.addAll(FLAGS);
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox"); // Chromium does not start as root with its sandbox.
    }
    command.add("--user-data-dir=" + folder.resolve("profile"));
    Path log = folder.resolve("chromium.log");
    process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    socket =
        HttpClient.newHttpClient()
            .newWebSocketBuilder()
            .buildAsync(address(log), new MessageListener())
            .get();
    String tab =
        call("Target.createTarget", Map.of("url", "about:blank")).required("targetId").asText();
    session =
        call("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
            .required("sessionId")
            .asText();
    call("Page.enable", Map.of());
  }

  static Optional<Path> program() {
    return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .flatMap(
            folder ->
                Stream.of("chromium", "chromium-browser", "google-chrome")
                    .map(name -> new File(folder, name)))
        .filter(File::canExecute)
        .map(File::toPath)
        .findFirst();
  }

  void open(Path page) throws Exception {
    send("Page.navigate", Map.of("url", page.toUri().toString()));
    await(message -> message.path("method").asText().equals("Page.loadEventFired"));
  }

  /** Returns the value of an expression, once the page has dealt with all input so far. */
  JsonNode evaluate(String expression) throws Exception {
    String settled =
        "new Promise(done => requestAnimationFrame(() => setTimeout(done))).then(() => "
            + expression
            + ")";
    JsonNode answer =
        call(
            "Runtime.evaluate",
            Map.of("expression", settled, "returnByValue", true, "awaitPromise", true));
    if (answer.has("exceptionDetails")) {
      throw new AssertionError(answer.toString());
    }
    return answer.path("result").path("value");
  }

  JsonNode call(String method, Map<String, ?> parameters) throws Exception {
    int id = send(method, parameters);
    JsonNode answer = await(message -> message.path("id").asInt() == id);
    if (answer.has("error")) {
      throw new AssertionError(method + ": " + answer);
    }
    return answer.required("result");
  }

  void quit() throws Exception {
    session = "";
    try {
      send("Browser.close", Map.of());
      process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } finally {
      process.destroyForcibly();
    }
  }

  private URI address(Path log) throws IOException, InterruptedException {
    for (int tenths = 0;
        tenths < 10 * PATIENCE_SECONDS && !process.waitFor(100, TimeUnit.MILLISECONDS);
        tenths++) {
      for (String line : Files.readAllLines(log)) {
        if (line.startsWith(LISTENING)) {
          return URI.create(line.substring(LISTENING.length()));
        }
      }
    }
    process.destroyForcibly();
    throw new AssertionError("Chromium did not start: " + Files.readString(log));
  }

  private int send(String method, Map<String, ?> parameters) throws Exception {
    var message =
        json.createObjectNode()
            .put("id", ++calls)
            .put("method", method)
            .putPOJO("params", parameters);
    if (!session.isEmpty()) {
      message.put("sessionId", session);
    }
    socket.sendText(json.writeValueAsString(message), true).get();
    return calls;
  }

  private JsonNode await(Predicate<JsonNode> wanted) throws Exception {
    while (true) {
      String text = messages.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
      if (text == null) {
        throw new AssertionError("Chromium does not answer");
      }
      JsonNode message = json.readTree(text);
      if (wanted.test(message)) {
        return message;
      }
    }
  }

  private final class MessageListener implements WebSocket.Listener {
    private final StringBuilder parts = new StringBuilder();

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
      parts.append(part);
      if (last) {
        messages.add(parts.toString());
        parts.setLength(0);
      }
      from.request(1);
      return null;
    }
  }
}
