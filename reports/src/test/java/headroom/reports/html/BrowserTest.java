package headroom.reports.html;

import static headroom.reports.MadeUpRun.AWKWARD_NAME;
import static headroom.reports.MadeUpRun.gib;
import static headroom.reports.MadeUpRun.queue;
import static headroom.reports.MadeUpRun.user;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import headroom.engine.results.RunEnd;
import headroom.reports.MadeUpRun;
import headroom.reports.chart.Axis;
import headroom.reports.chart.BarChart;
import headroom.reports.chart.Chart;
import headroom.reports.chart.ChartGrid;
import headroom.reports.chart.Color;
import headroom.reports.chart.Figure.LegendKey;
import headroom.reports.chart.Series;
import headroom.reports.chart.Steps;
import headroom.reports.chart.Style;
import headroom.reports.format.JsonFile;
import headroom.reports.page.Page;
import headroom.reports.page.TextTable;
import headroom.reports.stats.PairedApps;
import headroom.reports.stats.RunDifference;
import headroom.reports.tables.ResultTable;
import headroom.reports.tables.RunFolder;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses reports in headless Chromium as a reader would. {@code reader.js} says what is seen. */
class BrowserTest {

  private static final int DESKTOP = 1200;
  private static final int PHONE = 375;
  private static final long MINUTE_MS = 60_000;
  private static final String WAITING = "chartOf('Applications with an unmet request')";
  private static final String ETL_USE = "chartOf('Memory against guarantee', 'root.etl')";
  private static final String ETL_HEADROOM = "chartOf('Headroom', 'root.etl')";
  private static final String ONLY_CHART = "visible('.plot')[0]";

  private static Chromium browser;

  @TempDir Path folder;

  @BeforeAll
  static void start(@TempDir Path home) throws Exception {
    Optional<Path> program = Chromium.program();
    if (program.isEmpty()) {
      System.err.println("BrowserTest is skipped: there is no chromium on the PATH.");
    }
    assumeTrue(program.isPresent(), "there is no chromium on the PATH");
    browser = new Chromium(program.get(), home);
    try (InputStream in = BrowserTest.class.getResourceAsStream("reader.js")) {
      browser.call(
          "Page.addScriptToEvaluateOnNewDocument",
          Map.of("source", new String(in.readAllBytes(), StandardCharsets.UTF_8)));
    }
    browser.call("Emulation.setFocusEmulationEnabled", Map.of("enabled", true));
  }

  @AfterAll
  static void quit() throws Exception {
    if (browser != null) {
      browser.quit();
    }
  }

  @AfterEach
  void noScriptFailedAndNothingWasFetched() throws Exception {
    assertThat(texts("errors")).isEmpty();
  }

  @Test
  void everyChartIsPaintedAndItsAxesHaveUnits() throws Exception {
    open(twoQueues(), DESKTOP);
    assertThat(number("visible('.plot canvas').filter(hasColour).length"))
        .isEqualTo(number("visible('.plot').length"))
        .isGreaterThan(15);
    assertThat(
            texts(
                "[...plots.drawn.values()].flatMap(({ plot }) => plot.axes.map(axis => axis.label))"))
        .contains("Simulated time (min)", "Memory (GiB)", "Applications (%)")
        .doesNotContain("", "Memory");
  }

  @Test
  void theReadoutHasTheValueInForceHoweverNearTheNextChangeIs() throws Exception {
    RunFolder run = etlUsing(60, sample -> sample < 6 ? 5 : sample < 56 ? 82 : 12);
    NavigableMap<Long, Long> used = gibByTime(run, "used_mb");
    NavigableMap<Long, Long> headroom = gibByTime(run, "headroom_mb");
    open(RunReport.page(run, List.of()), DESKTOP);
    for (long ms : List.of(4_000L, 57_000L, 63_000L, 543_000L, 557_000L, 563_000L)) {
      assertThat(pointAt(ETL_USE, ms))
          .contains(clock(used.floorKey(ms)), "Used: " + used.floorEntry(ms).getValue() + " GiB");
      assertThat(pointAt(ETL_HEADROOM, ms))
          .contains("Reported headroom: " + headroom.floorEntry(ms).getValue() + " GiB");
    }
  }

  @Test
  void aStepOfSeveralSamplesSaysWhichTimeItCoversAndWhichItShows() throws Exception {
    RunFolder run = etlUsing(2500, sample -> 10 + sample % 37);
    NavigableMap<Long, Long> used = gibByTime(run, "used_mb");
    NavigableMap<Long, Long> headroom = gibByTime(run, "headroom_mb");
    open(RunReport.page(run, List.of()), DESKTOP);
    focus(ETL_USE);
    for (long fromMs = 30_000; fromMs <= 120_000; fromMs += 30_000) {
      long untilMs = fromMs + 30_000;
      assertThat(press("ArrowRight"))
          .contains(
              clock(fromMs) + " to " + clock(untilMs) + ", highest",
              "Used: " + Collections.max(used.subMap(fromMs, untilMs).values()) + " GiB");
    }
    focus(ETL_HEADROOM);
    assertThat(press("ArrowRight"))
        .contains(
            "00:00:30 to 00:01:00, lowest",
            "Reported headroom: "
                + Collections.min(headroom.subMap(30_000L, 60_000L).values())
                + " GiB");
  }

  @Test
  void aCurveThatLostPointsGivesEachValueWithItsOwnTime() throws Exception {
    double[] seconds = IntStream.range(0, 30_000).asDoubleStream().toArray();
    double[] timesMs = IntStream.range(0, 30_000).mapToDouble(second -> 1000.0 * second).toArray();
    var chart =
        new Chart("", Axis.time(), Axis.number("n"))
            .add(
                new Series(
                    new LegendKey("Seconds", Style.STEPS, Color.BLUE),
                    timesMs,
                    seconds,
                    new Steps(1000, "")));
    open(new Page("", "").figure("grid", new ChartGrid("", List.of(chart)), ""), DESKTOP);
    for (long ms : List.of(1_000_000L, 7_777_000L, 21_345_000L)) {
      List<String> lines = pointAt(ONLY_CHART, ms);
      assertThat(lines.get(0))
          .isEqualTo(clock(1000 * Long.parseLong(lines.get(1).replaceAll("\\D", ""))));
    }
  }

  @Test
  void aDistributionIsReadAtThePointerAndNotAtItsNextStep() throws Exception {
    open(twoQueues(), DESKTOP);
    // One of the two waited for a second, and the other for nine minutes.
    assertThat(pointAt("chartOf('Share of applications', 'Wait')", 6 * MINUTE_MS))
        .contains("All applications: 50 %");
  }

  @Test
  void datesStandOnTheAxisAndInTheReadout() throws Exception {
    var origin = Optional.of(ZonedDateTime.parse("2024-03-04T23:55+01:00[Europe/Paris]"));
    open(new Page("", "").startingAt(origin).figure("stack", stack(), ""), DESKTOP);
    assertThat(texts("plots.drawn.get(" + ONLY_CHART + ").plot.axes[0]._values"))
        .containsSubsequence("23:59", "Tue 5 Mar 00:00", "00:01");
    assertThat(pointAt(ONLY_CHART, 7 * MINUTE_MS + 10_000).get(0)).startsWith("Tue 5 Mar 00:02:");
  }

  @Test
  void aClickOnALegendShowsOneCurveAloneAndAnotherClickAll() throws Exception {
    open(new Page("", "").figure("stack", stack(), ""), DESKTOP);
    String top = "Math.round(plots.drawn.get(" + ONLY_CHART + ").plot.scales.y.max)";
    click("withText('.legend button', 'upper')");
    assertThat(pointAt(ONLY_CHART, MINUTE_MS)).hasSize(2).contains("upper: 2");
    assertThat(texts("plots.drawn.get(" + ONLY_CHART + ").plot.data[1]"))
        .as("drawn from 0")
        .containsOnly("2");
    assertThat(number(top)).isEqualTo(2);
    click("withText('.legend button', 'upper')");
    assertThat(pointAt(ONLY_CHART, MINUTE_MS)).contains("upper: 2", "lower: 7");
    assertThat(number(top)).isEqualTo(9);
  }

  @Test
  void aClickOnALegendLeavesOnePartOfStackedBars() throws Exception {
    var bars =
        BarChart.stacked("", List.of("a"), Axis.number("n"))
            .add("one", new double[] {1})
            .add("two", new double[] {2});
    open(new Page("", "").figure("bars", bars, ""), DESKTOP);
    click("withText('.legend button', 'two')");
    assertThat(texts("visible('.bars i, .total').map(item => item.title || item.textContent)"))
        .containsExactly("two: 2", "2");
  }

  @Test
  void draggingAcrossOneChartZoomsAllUntilItIsReset() throws Exception {
    open(twoQueues(), DESKTOP);
    assertThat(texts("spansInMinutes()")).hasSizeGreaterThan(10).containsOnly("0-10");
    assertThat(pointAt(WAITING, 2 * MINUTE_MS)).contains("Cluster full (cluster_full): 1");
    mouse("mousePressed", placeAt(WAITING, 2 * MINUTE_MS));
    mouse("mouseMoved", placeAt(WAITING, 5 * MINUTE_MS));
    mouse("mouseReleased", placeAt(WAITING, 5 * MINUTE_MS));
    assertThat(texts("spansInMinutes()")).containsOnly("2-5");
    click("document.getElementById('unzoom')");
    assertThat(texts("spansInMinutes()")).containsOnly("0-10");
  }

  @Test
  void keysReadZoomAndMove() throws Exception {
    open(twoQueues(), DESKTOP);
    focus(ETL_USE);
    // root.etl uses 20 GiB, and one more at each sample.
    assertThat(press("ArrowRight")).contains("00:00:10", "Used: 21 GiB");
    assertThat(press("End")).contains("00:10:00", "Used: 80 GiB");
    assertThat(press("ArrowLeft")).contains("00:09:50", "Used: 79 GiB");
    assertThat(press("+")).contains("00:09:50", "Used: 79 GiB");
    assertThat(texts("spansInMinutes()")).containsOnly("5-10");
    assertThat(press("Home")).contains("00:05:00", "Used: 50 GiB");
    for (int sample = 0; sample < 6; sample++) {
      press("ArrowLeft");
    }
    assertThat(texts("spansInMinutes()")).containsOnly("4-9");
    press("-");
    assertThat(texts("spansInMinutes()")).containsOnly("0-10");
    press("+");
    press("Escape");
    assertThat(texts("spansInMinutes()")).containsOnly("0-10");
  }

  @Test
  void oneFingerReadsAndTwoZoom() throws Exception {
    open(twoQueues(), PHONE);
    touch("touchStart", 125_000);
    assertThat(texts("readoutLines()")).contains("00:02:00", "Used: 32 GiB");
    touch("touchMove", 425_000);
    touch("touchEnd");
    assertThat(texts("readoutLines()")).contains("00:07:00", "Used: 62 GiB");
    // The fingers on minutes 4 and 6 move five times as far apart.
    touch("touchStart", 4 * MINUTE_MS, 6 * MINUTE_MS);
    touch("touchMove", 0, 10 * MINUTE_MS);
    touch("touchEnd");
    assertThat(texts("spansInMinutes()")).containsOnly("4-6");
    assertThat(number("document.getElementById('unzoom').getBoundingClientRect().top"))
        .as("the way back is in sight")
        .isBetween(0, 50);
  }

  @Test
  void theFiltersLeaveAQueueWithThoseBelowItOrAUserWhoseNameStaysText() throws Exception {
    open(twoQueues(), DESKTOP);
    assertThat(texts("subjects('queue')"))
        .containsExactly("root", "root.bi", "root.bi.adhoc", "root.etl");
    assertThat(texts("(choose('queue', 'root.bi'), subjects('queue'))"))
        .containsExactly("root.bi", "root.bi.adhoc");
    assertThat(texts("(choose('queue', ''), subjects('user'))"))
        .containsExactly(AWKWARD_NAME, "ana");
    assertThat(texts("(choose('user', subjects('user')[0]), subjects('user'))"))
        .containsExactly(AWKWARD_NAME);
    assertThat(number("document.querySelectorAll('#bold').length")).isZero();
  }

  @Test
  void aComparisonLinksToEachVariantAndFitsAPhone() throws Exception {
    RunFolder run = MadeUpRun.ofTwoQueues(folder, "bo");
    RunDifference none =
        RunDifference.between(
            run.summary(), run.summary(), PairedApps.of(run.result(), run.result()));
    List<NamedRun> runs =
        List.of(
            new NamedRun("x=1", run, none, List.of()),
            new NamedRun(AWKWARD_NAME, run, none, List.of()));
    open(ComparisonReport.page(runs, List.of(), List.of(), List.of(), page -> {}), PHONE);
    assertThat(number("document.documentElement.scrollWidth")).isEqualTo(PHONE);
    click("visible('td a')[1]");
    assertThat(texts("visible(':target').map(heading => heading.textContent)"))
        .containsExactly(AWKWARD_NAME);
    assertThat(number("visible(':target')[0].getBoundingClientRect().top")).isBetween(0, 100);
  }

  @Test
  void aRunsPageFitsAPhone() throws Exception {
    open(twoQueues(), PHONE);
    assertThat(number("document.documentElement.scrollWidth")).isEqualTo(PHONE);
  }

  @Test
  void theButtonCopiesAdviceAsItIs() throws Exception {
    String advice = "<property>\n  <name>" + AWKWARD_NAME + "</name>\n</property>";
    open(new Page("", "").code("other").code(advice), DESKTOP);
    browser.call(
        "Browser.grantPermissions",
        Map.of("permissions", List.of("clipboardReadWrite", "clipboardSanitizedWrite")));
    click("visible('button.copy')[1]");
    assertThat(browser.evaluate("navigator.clipboard.readText()").asText()).isEqualTo(advice);
  }

  @Test
  void onPaperAWideTableKeepsItsColumnsAndAChartStaysOnOnePage() throws Exception {
    Page page =
        new Page("", "")
            .table(
                new TextTable(Collections.nCopies(16, "Heading"))
                    .row(Collections.nCopies(16, "12 min 30 s")));
    IntStream.range(0, 5).forEach(number -> page.figure("stack", stack(), ""));
    open(page, DESKTOP);
    browser.call("Page.printToPDF", Map.of());
    assertThat(browser.evaluate("cutOffOnPaper").toString()).isEqualTo("[]");
    assertThat(number("document.body.clientWidth")).as("back on the screen").isEqualTo(DESKTOP);
    browser.call("Emulation.setEmulatedMedia", Map.of("media", "print"));
    List<String> breaks =
        texts("visible('figure').map(each => getComputedStyle(each).breakInside)");
    browser.call("Emulation.setEmulatedMedia", Map.of("media", ""));
    assertThat(breaks).hasSize(5).containsOnly("avoid");
  }

  private Page twoQueues() {
    return RunReport.page(MadeUpRun.ofTwoQueues(folder, AWKWARD_NAME), List.of(AWKWARD_NAME));
  }

  private RunFolder etlUsing(int samples, IntUnaryOperator usedGib) {
    try (var run = new MadeUpRun(folder)) {
      for (int sample = 0; sample <= samples; sample++) {
        run.sample(
            sample * MadeUpRun.SAMPLE_MS,
            queue("root.etl", 1, user("ana", gib(usedGib.applyAsInt(sample), 1), MadeUpRun.NONE)));
      }
      return run.finished("root.etl", "ana", 1000).end(RunEnd.Ending.COMPLETE);
    }
  }

  private static NavigableMap<Long, Long> gibByTime(RunFolder run, String column) {
    NavigableMap<Long, Long> values = new TreeMap<>();
    run.forEachRow(
        ResultTable.QUEUES, row -> values.put(row.whole("time_ms"), row.whole(column) / 1024));
    return values;
  }

  private static Chart stack() {
    double[] timesMs = {0, 600_000};
    return new Chart("Stack", Axis.time(), Axis.number("n"))
        .add("lower", Style.STACKED, timesMs, new double[] {7, 7})
        .add("upper", Style.STACKED, timesMs, new double[] {2, 2});
  }

  private static String clock(long ms) {
    return DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofSecondOfDay(ms / 1000));
  }

  private void open(Page page, int width) throws Exception {
    browser.call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", width == PHONE));
    browser.call(
        "Emulation.setTouchEmulationEnabled",
        Map.of("enabled", width == PHONE, "maxTouchPoints", 2));
    browser.open(Files.write(folder.resolve(Page.FILE), page.bytes()));
  }

  private static JsonNode placeAt(String chart, long ms) throws Exception {
    return browser.evaluate("placeAt(" + chart + ", " + ms + ")");
  }

  private static List<String> pointAt(String chart, long ms) throws Exception {
    mouse("mouseMoved", placeAt(chart, ms));
    return texts("readoutLines()");
  }

  private static void click(String element) throws Exception {
    JsonNode place = browser.evaluate("placeOf(" + element + ")");
    mouse("mousePressed", place);
    mouse("mouseReleased", place);
  }

  private static void mouse(String type, JsonNode place) throws Exception {
    browser.call(
        "Input.dispatchMouseEvent",
        Map.of(
            "type",
            type,
            "x",
            place.required("x"),
            "y",
            place.required("y"),
            "button",
            type.equals("mouseMoved") ? "none" : "left",
            "clickCount",
            1));
  }

  /** Has a finger at each of these times of root.etl's use. */
  private static void touch(String type, long... timesMs) throws Exception {
    List<Map<String, ?>> fingers = new ArrayList<>();
    for (long ms : timesMs) {
      JsonNode place = placeAt(ETL_USE, ms);
      fingers.add(Map.of("id", fingers.size(), "x", place.required("x"), "y", place.required("y")));
    }
    browser.call("Input.dispatchTouchEvent", Map.of("type", type, "touchPoints", fingers));
  }

  private static void focus(String chart) throws Exception {
    browser.evaluate(chart + ".focus()");
  }

  private static List<String> press(String key) throws Exception {
    browser.call("Input.dispatchKeyEvent", Map.of("type", "keyDown", "key", key));
    return texts("readoutLines()");
  }

  private static List<String> texts(String expression) throws Exception {
    return JsonFile.list(browser.evaluate(expression), JsonNode::asText);
  }

  private static int number(String expression) throws Exception {
    JsonNode value = browser.evaluate(expression);
    assertThat(value.isNumber()).as(expression).isTrue();
    return value.asInt();
  }
}
