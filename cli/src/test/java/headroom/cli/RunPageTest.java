package headroom.cli;

import static headroom.cli.Shell.headroom;
import static headroom.cli.Shell.rows;
import static org.assertj.core.api.Assertions.assertThat;

import headroom.reports.html.RunReport;
import headroom.reports.tables.RunFolder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the report says of real runs. */
class RunPageTest {

  @TempDir Path home;

  @ParameterizedTest
  @ValueSource(strings = {"questions/am-limit", "questions/preemption-stops", "mesos-starvation"})
  void theSpansOfTheWorstServedAddUpToTheirWaitsAndDoNotOverlap(String example) throws IOException {
    Path out = run(example);
    List<Map<String, String>> spans = rows(out.resolve("wait_spans.csv"));
    Map<String, Long> spanned =
        spans.stream()
            .collect(
                Collectors.toMap(
                    RunPageTest::appAndCause,
                    row -> ms(row, "until_ms") - ms(row, "from_ms"),
                    Long::sum));
    Map<String, Long> charged =
        rows(out.resolve("waits.csv")).stream()
            .filter(row -> spans.stream().anyMatch(span -> span.get("app").equals(row.get("app"))))
            .collect(
                Collectors.toMap(RunPageTest::appAndCause, row -> ms(row, "unmet_ms"), Long::sum));
    assertThat(spanned).isNotEmpty().isEqualTo(charged);
    for (int i = 1; i < spans.size(); i++) {
      if (spans.get(i).get("app").equals(spans.get(i - 1).get("app"))) {
        assertThat(ms(spans.get(i), "from_ms"))
            .isGreaterThanOrEqualTo(ms(spans.get(i - 1), "until_ms"));
      }
    }
  }

  @Test
  void aMesosRunHasItsLargestCauseFirstAndTheTimelineOfItsWorstServed() {
    assertThat(text(run("mesos-starvation")))
        .contains("and what set it|Other applications being served first|15 min|")
        .containsSubsequence(
            "Where their time went",
            "|large|",
            "Others first|waited 15 min 1 s",
            "Stage cache|4 containers over 4 min",
            "Stage work|600 containers");
  }

  @Test
  void aTimelineSaysWhatItLacks() throws IOException {
    Path out = run("questions/am-limit");
    Files.move(out.resolve("containers.csv"), home.resolve("containers.csv"));
    assertThat(text(out)).contains("left out containers.csv", "AM limit|waited 9 min 42 s");
    Files.move(home.resolve("containers.csv"), out.resolve("containers.csv"));
    Files.delete(out.resolve("wait_spans.csv"));
    assertThat(text(out)).contains("do not say when an application waited", "Stage AM|1 container");
  }

  private Path run(String example) {
    Path out = home.resolve("out");
    headroom("run", Shell.EXAMPLES.resolve(example), "--out", out, "--tables-only").done();
    return out;
  }

  private static String text(Path out) {
    return new String(
            RunReport.page(RunFolder.open(out), List.of()).bytes(), StandardCharsets.UTF_8)
        .replaceAll("(<[^>]*>)+", "|");
  }

  private static String appAndCause(Map<String, String> row) {
    return row.get("app") + " " + row.get("cause");
  }

  private static long ms(Map<String, String> row, String column) {
    return Long.parseLong(row.get(column));
  }
}
