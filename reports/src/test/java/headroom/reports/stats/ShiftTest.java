package headroom.reports.stats;

import static headroom.reports.MadeUpRun.NONE;
import static headroom.reports.MadeUpRun.gib;
import static headroom.reports.MadeUpRun.queue;
import static headroom.reports.MadeUpRun.user;
import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.results.RunEnd;
import headroom.reports.MadeUpRun;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShiftTest {
  @TempDir Path folder;

  @Test
  void namesWhoGainsAndWhoLoses() {
    Summary before =
        summary("before", run -> run.finished("root.a", "ana", 60_000).finished("root.b", "bo", 0));
    Summary after =
        summary("after", run -> run.finished("root.a", "ana", 0).finished("root.b", "bo", 30_000));
    assertThat(Shift.between(before, after).sentences("x=2"))
        .containsExactly(
            "With x=2, the mean runtime goes from 1 min 30 s to 1 min 15 s (−17%).",
            "Gaining: queue root.a (−50%); user ana (−50%).",
            "Losing: queue root.b (+50%); user bo (+50%).");
  }

  @Test
  void notFinishingIsALossThoughTheMeanOfTheRestFalls() {
    Summary before =
        summary(
            "before", run -> run.finished("root.a", "ana", 0).finished("root.a", "ana", 600_000));
    Summary after =
        summary("after", run -> run.finished("root.a", "ana", 0).neverStarted("root.a", "ana"));
    Change change = Shift.between(before, after).queues().get(0);
    assertThat(change.relative()).isNegative();
    assertThat(change.verdict()).isEqualTo(Change.Verdict.LOSES);
  }

  @Test
  void queuesMatchWithAndWithoutRoot() {
    Summary before =
        summary(
            "before",
            run -> run.finished("root.default", "ana", 0).finished("root.gone", "ana", 0));
    Summary after = summary("after", run -> run.finished("default", "ana", 500));
    Shift shift = Shift.between(before, after);
    assertThat(shift.queues()).extracting(Change::verdict).containsExactly(Change.Verdict.SAME);
    assertThat(shift.unmatchedQueues()).containsExactly("root.gone");
  }

  @Test
  void saysWhichRunIsFlatteredByOverloadingTheCpus() {
    Summary overloaded = withVcores(250);
    Summary within = withVcores(100);
    assertThat(Shift.between(overloaded, within).sentences("x"))
        .last()
        .asString()
        .startsWith("The baseline looks faster")
        .contains("2.5× the vcores");
    assertThat(Shift.between(within, overloaded).sentences("x"))
        .last()
        .asString()
        .startsWith("This variant looks faster");
    assertThat(Shift.between(overloaded, overloaded).sentences("x"))
        .noneMatch(sentence -> sentence.contains("vcores"));
  }

  private Summary withVcores(long vcores) {
    return summary(
        "vcores-" + vcores,
        run ->
            run.sample(0, queue("root.a", 1, user("ana", gib(1, vcores), NONE)))
                .finished("root.a", "ana", 0));
  }

  private Summary summary(String name, UnaryOperator<MadeUpRun> story) {
    try (var run = new MadeUpRun(folder.resolve(name))) {
      return story.apply(run).end(RunEnd.Ending.COMPLETE).summary();
    }
  }
}
