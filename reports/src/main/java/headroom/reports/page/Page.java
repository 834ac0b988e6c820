package headroom.reports.page;

import headroom.engine.input.Warnings;
import headroom.reports.chart.Figure;
import headroom.reports.format.Words;
import headroom.reports.image.ChartFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.jsoup.Jsoup;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** A report, built from top to bottom. Every string is plain text. */
public final class Page {
  public static final String FILE = "report.html";
  public static final String CHARTS = "charts";

  private static final int MOST_BYTES = 4_800_000;
  private static final int ENTRIES_AT_FIRST = 12;
  private static final int PREMISE_LINES_AT_FIRST = 6;
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";

  /** A box with one headline number. */
  public record Tile(String label, String value, String remark) {}

  private final String title;
  private final String subtitle;
  private final List<Consumer<Html>> blocks = new ArrayList<>();

  private final Map<String, Figure> figures = new LinkedHashMap<>();
  private Optional<ZonedDateTime> origin = Optional.empty();
  private String decision = "";
  private Map<String, String> premises = Map.of();

  public Page(String title, String subtitle) {
    this.title = title;
    this.subtitle = subtitle;
  }

  /** Gives the charts over time that follow real dates, if time 0 has one. */
  public Page startingAt(Optional<ZonedDateTime> date) {
    origin = date;
    return this;
  }

  /** Sets the one sentence that the page opens with. */
  public Page decision(String sentence) {
    decision = sentence;
    return this;
  }

  /** Sets what the page rests on, by heading. It stands below the decision and the first alerts. */
  public Page premises(Map<String, String> byHeading) {
    premises = byHeading;
    return this;
  }

  /** Begins a section, which the bar at the top links to. */
  public Page section(String heading) {
    return add(html -> html.add("h2").text(heading));
  }

  public Page heading(String text) {
    return add(html -> html.add("h3").text(text));
  }

  /** Adds a heading that a link can lead to. */
  public Page heading(String text, String anchor) {
    return add(html -> html.add("h3").attr("id", anchor).text(text));
  }

  public Page paragraph(String text) {
    return add(html -> html.add("p").text(text));
  }

  /** Adds small print. */
  public Page note(String text) {
    return add(html -> html.add("p", "note").text(text));
  }

  /** Adds something that must not be overlooked. */
  public Page alert(String text) {
    return add(html -> html.add("p", "alert").text(text));
  }

  /** Adds lines to paste elsewhere, with a button that copies them. */
  public Page code(String text) {
    return add(html -> html.add("pre").text(text));
  }

  /** Adds the main findings, with those that must not be overlooked above the rest. */
  public Page findings(List<String> sentences, List<String> alerts) {
    alerts.forEach(this::alert);
    return findings(sentences.stream().filter(sentence -> !alerts.contains(sentence)).toList());
  }

  /** Adds the main findings, in large type. */
  public Page findings(List<String> sentences) {
    return list("findings", sentences);
  }

  public Page bullets(List<String> entries) {
    return list("", entries);
  }

  public Page tiles(List<Tile> tiles) {
    return add(
        html -> {
          Html row = html.add("div", "tiles");
          for (Tile tile : html.first(tiles)) {
            Html box = row.add("div");
            box.add("span").text(tile.label());
            box.add("b").text(tile.value());
            box.add("small").text(tile.remark());
          }
        });
  }

  /** Adds timelines, of which the first shows until the reader asks for all. */
  public Page timelines(List<Timeline> timelines) {
    return add(
        html -> {
          Html list = html.add("div").foldedAt(1);
          html.first(timelines).forEach(timeline -> timeline.render(list));
        });
  }

  public Page table(TextTable table) {
    return add(table::render);
  }

  /**
   * Adds a figure, which is also drawn as {@code charts/NAME.png} and {@code charts/NAME.svg}.
   *
   * @param note how to read it; may be empty
   */
  public Page figure(String name, Figure figure, String note) {
    origin.ifPresent(figure::startAt);
    String stem = Words.printable(name, 60).toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
    String file = stem;
    for (int number = 2; figures.putIfAbsent(file, figure) != null; number++) {
      file = stem + "-" + number;
    }
    return add(html -> FigureHtml.render(html, figure, note));
  }

  /** Writes the page into a folder, and then its chart files. */
  public void write(Path folder, Warnings warnings) {
    Uncheck.get(() -> Files.write(Files.createDirectories(folder).resolve(FILE), bytes()));
    if (!figures.isEmpty()) {
      ChartFiles.write(folder.resolve(CHARTS), figures, warnings);
    }
  }

  /** Returns the HTML, in as much detail as fits in 5 MB. */
  public byte[] bytes() {
    for (DetailLevel detail = DetailLevel.FULL; ; detail = detail.reduced()) {
      byte[] bytes = render(detail).getBytes(StandardCharsets.UTF_8);
      if (bytes.length <= MOST_BYTES || detail.items() == 0) {
        return bytes;
      }
    }
  }

  private Page add(Consumer<Html> block) {
    blocks.add(block);
    return this;
  }

  private Page list(String cssClass, List<String> entries) {
    if (entries.isEmpty()) {
      return this;
    }
    return add(
        html -> {
          Html list = html.add("ul", cssClass).foldedAt(ENTRIES_AT_FIRST);
          html.first(entries).forEach(entry -> list.add("li").text(entry));
          html.noteOmitted(entries);
        });
  }

  private String render(DetailLevel detail) {
    Document page = Jsoup.parse(resource("page.html"));
    page.outputSettings().prettyPrint(false);
    Function<String, Html> part = selector -> new Html(page.expectFirst(selector), detail);
    part.apply("title").text(title);
    part.apply("h1").text(title);
    part.apply("header p").text(subtitle);
    Html main = part.apply("main");
    if (!decision.isEmpty()) {
      main.add("p", "decision").text(decision);
    }
    for (Consumer<Html> block : blocks) {
      block.accept(main);
      main.text("\n");
    }
    addPremises(main);
    int number = 1;
    for (Element heading : page.select("h2")) {
      heading.id("section-" + number++);
      part.apply("#sections").add("a").attr("href", "#" + heading.id()).text(heading.text());
    }
    embed(page.head(), "style", UPLOT + "uPlot.min.css", "page.css");
    embed(page.body(), "script", UPLOT + "uPlot.iife.min.js");
    embed(page.body(), "script", "units.js", "readout.js", "gestures.js", "plots.js", "page.js");
    return page.outerHtml();
  }

  private void addPremises(Html main) {
    if (premises.isEmpty()) {
      return;
    }
    Element below = main.element().selectFirst("> :not(.decision):not(.alert)");
    Html list = main.add("dl", "premises");
    premises.forEach(
        (heading, lines) -> {
          list.add("dt").text(heading);
          Html entry = list.add("dd").foldedAt(PREMISE_LINES_AT_FIRST);
          List<String> all = lines.lines().toList();
          entry.first(all).forEach(line -> entry.add("div").text(line));
          entry.noteOmitted(all);
        });
    if (below != null) {
      below.before(list.element());
    }
  }

  private static void embed(Element parent, String tag, String... resources) {
    Element element = parent.appendElement(tag);
    Stream.of(resources).forEach(name -> element.appendChild(new DataNode(resource(name))));
  }

  private static String resource(String name) {
    return Uncheck.get(
        () -> IOUtils.toString(Page.class.getResource(name), StandardCharsets.UTF_8));
  }
}
