package headroom.reports.html;

import static headroom.reports.MadeUpRun.AWKWARD_NAME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import headroom.reports.MadeUpRun;
import headroom.reports.format.JsonFile;
import headroom.reports.page.Page;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens a run's report in headless Chromium, where the resource {@code reader.js} uses it. */
class BrowserTest {
  private static final Pattern SEEN = Pattern.compile("<pre id=\"seen\">([^<]*)</pre>");
  private static final List<String> FLAGS =
      List.of(
          "--headless",
          "--disable-gpu",
          "--disable-quic",
          "--no-first-run",
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-sync",
          "--window-size=500,900",
          "--virtual-time-budget=10000",
          "--dump-dom");

  /** Only there so that a browser that hangs fails the build instead of holding it. */
  private static final int PATIENCE_MINUTES = 5;

  private static JsonNode seen;

  @BeforeAll
  static void read(@TempDir Path folder) throws Exception {
    Optional<Path> chromium = chromium();
    if (chromium.isEmpty()) {
      System.err.println("BrowserTest is skipped: there is no chromium on the PATH.");
    }
    assumeTrue(chromium.isPresent(), "there is no chromium on the PATH");
    byte[] report =
        RunReport.page(MadeUpRun.ofTwoQueues(folder, AWKWARD_NAME), List.of(AWKWARD_NAME)).bytes();
    String html =
        new String(report, StandardCharsets.UTF_8)
            .replace("</head>", "<script>" + readerScript() + "</script></head>");
    Matcher result =
        SEEN.matcher(
            finalDocument(chromium.get(), Files.writeString(folder.resolve(Page.FILE), html)));
    assertThat(result.find()).as("the page was read to its end").isTrue();
    seen = new ObjectMapper().readTree(URLDecoder.decode(result.group(1), StandardCharsets.UTF_8));
  }

  @Test
  void noScriptFailsAndNothingIsFetched() {
    assertThat(texts("errors")).isEmpty();
  }

  @Test
  void everyChartIsPaintedAndItsAxesHaveUnits() {
    assertThat(seen.get("painted").asInt()).isEqualTo(seen.get("charts").asInt()).isGreaterThan(15);
    assertThat(texts("axes"))
        .contains("Simulated time (min)", "Memory (GiB)", "Applications (%)")
        .doesNotContain("", "Memory");
  }

  @Test
  void pointingAtAChartShowsItsValues() {
    assertThat(seen.get("readout").asText()).contains("Cluster full (cluster_full): 1");
  }

  @Test
  void draggingAcrossOneChartZoomsAllUntilItIsReset() {
    assertThat(texts("spans")).hasSizeGreaterThan(10).containsOnly("0-10");
    assertThat(texts("spansZoomed")).containsOnly("2-5");
    assertThat(texts("spansReset")).containsOnly("0-10");
  }

  @Test
  void theQueueFilterLeavesAQueueAndThoseBelowIt() {
    assertThat(texts("queues")).containsExactly("root", "root.bi", "root.bi.adhoc", "root.etl");
    assertThat(texts("queuesFiltered")).containsExactly("root.bi", "root.bi.adhoc");
  }

  @Test
  void theUserFilterLeavesOneUserWhoseNameStaysText() {
    assertThat(texts("users")).containsExactly(AWKWARD_NAME, "ana");
    assertThat(texts("usersFiltered")).containsExactly(AWKWARD_NAME);
    assertThat(seen.get("markupFromNames").asInt()).isZero();
  }

  @Test
  void thePageFitsANarrowWindow() {
    assertThat(seen.get("overflow").asInt()).isZero();
  }

  private static List<String> texts(String name) {
    return JsonFile.list(seen.required(name), JsonNode::asText);
  }

  private static Optional<Path> chromium() {
    return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
        .flatMap(
            folder ->
                Stream.of("chromium", "chromium-browser", "google-chrome")
                    .map(name -> new File(folder, name)))
        .filter(File::canExecute)
        .map(File::toPath)
        .findFirst();
  }

  private static String readerScript() throws IOException {
    try (InputStream in = BrowserTest.class.getResourceAsStream("reader.js")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private static String finalDocument(Path chromium, Path page) throws Exception {
    List<String> command = new ArrayList<>(List.of(chromium.toString()));
    command.addAll(FLAGS);
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox"); // Chromium does not start as root with its sandbox.
    }
    command.add("--user-data-dir=" + page.resolveSibling("profile"));
    command.add(page.toUri().toString());
    Path document = page.resolveSibling("document.html");
    Path log = page.resolveSibling("chromium.log");
    Process browser =
        new ProcessBuilder(command)
            .redirectOutput(document.toFile())
            .redirectError(log.toFile())
            .start();
    try {
      assertThat(browser.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES)).as("Chromium ends").isTrue();
    } finally {
      browser.destroyForcibly();
    }
    assertThat(browser.exitValue()).as(Files.readString(log)).isZero();
    return Files.readString(document);
  }
}
