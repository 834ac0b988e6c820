package headroom.reports.html;

import static headroom.reports.MadeUpRun.queue;
import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.results.QueueSample;
import headroom.engine.results.RunEnd;
import headroom.engine.waits.Cause;
import headroom.reports.MadeUpRun;
import headroom.reports.page.Page;
import headroom.reports.stats.PairedApps;
import headroom.reports.stats.RunDifference;
import headroom.reports.tables.RunFolder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportsTest {
  @TempDir Path folder;

  @Test
  void aRunsReportOpensWithItsFindingsAndEndsWithWhatIsLeftOut() {
    assertThat(html(RunReport.page(MadeUpRun.ofTwoQueues(folder, "bo"), List.of("The finding."))))
        .containsSubsequence(
            // They waited for 1 s and 540 s, and then ran for a minute each.
            "The 2 applications that finished spent 82% of the time",
            "The finding.",
            "Applications with an unmet request, by cause",
            "Waiting in each queue",
            "Fairness",
            "Memory against guarantee and maximum",
            "Pending demand",
            "Headroom",
            "Application masters against their limit",
            "use against the user limit",
            "Wait to start",
            "The worst served",
            "app-2",
            "app-1",
            "yarn-site.xml:3",
            "CPU contention",
            "Data locality",
            "7 containers would have to be allocated in one second");
  }

  @Test
  void theSameResultsGiveTheSameBytesInAnyFolder() {
    assertThat(
            RunReport.page(MadeUpRun.ofTwoQueues(folder.resolve("one"), "bo"), List.of()).bytes())
        .isEqualTo(
            RunReport.page(MadeUpRun.ofTwoQueues(folder.resolve("other"), "bo"), List.of())
                .bytes());
  }

  @Test
  void aLimitThatBindsInManyQueuesIsToldAsOneAndAllKeepTheirGuarantee() {
    List<String> paths = IntStream.range(0, 260).mapToObj(number -> "root.q" + number).toList();
    try (var run = new MadeUpRun(folder)) {
      run.sample(0, paths.stream().map(path -> queue(path, 1)).toArray(QueueSample[]::new));
      paths.forEach(path -> run.limited(path, Cause.USER_LIMIT));
      String html = html(RunReport.page(run.end(RunEnd.Ending.COMPLETE), List.of()));
      assertThat(html)
          .contains(
              "One kind of limit, in 260 queues, caused 100% of all waiting",
              "the 250 that waited longest have charts");
      assertThat(Pattern.compile(">50 GiB</td>").matcher(html).results()).hasSize(260);
    }
  }

  @Test
  void aParentShowsTheGuaranteesOfItsLeavesTogether() {
    // Each of root.etl and root.bi.adhoc has 50 GiB.
    String text =
        html(RunReport.page(MadeUpRun.ofTwoQueues(folder, "bo"), List.of()))
            .replaceAll("(</?td[^>]*>)+", "|");
    assertThat(text).containsSubsequence("|root|100 GiB|", "|bi|50 GiB|", "|adhoc|50 GiB|100 GiB|");
  }

  @Test
  void aStalledRunSaysSoFirst() {
    try (var run = new MadeUpRun(folder)) {
      RunFolder stalled = run.sample(0).neverStarted("root.a", "ana").end(RunEnd.Ending.STALLED);
      assertThat(html(RunReport.page(stalled, List.of("The finding."))))
          .containsSubsequence("The run stalled", "app-1", "The finding.");
    }
  }

  @Test
  void aRunWithoutApplicationsHasItsQueuesAndNoEmptyCharts() {
    try (var run = new MadeUpRun(folder)) {
      RunFolder empty = run.sample(0, queue("root.a", 1)).end(RunEnd.Ending.COMPLETE);
      assertThat(html(RunReport.page(empty, List.of())))
          .contains("No application was submitted", "50 GiB")
          .doesNotContain("<figure");
    }
  }

  @Test
  void aComparisonTellsOfAFailedVariantAndOverlaysTheOthers() {
    RunFolder one = MadeUpRun.ofTwoQueues(folder.resolve("one"), "bo");
    RunFolder two = MadeUpRun.ofTwoQueues(folder.resolve("two"), "bo");
    RunDifference difference =
        RunDifference.between(
            one.summary(), two.summary(), PairedApps.of(one.result(), two.result()));
    List<NamedRun> runs =
        List.of(
            new NamedRun("x=1", one, difference, List.of()),
            new NamedRun("x=2", two, difference, difference.sentences("x=2")));
    List<String> failures = List.of("x=0 failed: x must be above 0");
    assertThat(html(ComparisonReport.page(runs, failures, List.of(), List.of(), page -> {})))
        .containsSubsequence(
            "the baseline is x=1",
            "x=0 failed: x must be above 0",
            "With x=2, the mean runtime stays",
            "Mean runtime by queue",
            "Mean runtime by user",
            "Memory in use, by queue",
            "\"name\":\"x=1\"",
            "\"name\":\"x=2\"");
  }

  private static String html(Page page) {
    return new String(page.bytes(), StandardCharsets.UTF_8);
  }
}
