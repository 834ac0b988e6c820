package headroom.planner;

import static headroom.planner.FrameworkCase.stage;
import static org.assertj.core.api.Assertions.assertThat;

import headroom.planner.FrameworkCase.Row;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The node has room for two containers beside the master, and they start at 2 s. */
class TezTest {
  private static final String AFTER = "'after': ['scan'],";
  private static final String IDLE = "tez.am.container.idle.release-timeout-";

  @TempDir Path folder;
  private FrameworkCase tez;

  @BeforeEach
  void newCase() {
    tez = new FrameworkCase(folder, "tez");
    tez.nodes = "{name: a, memory: 3GiB, vcores: 8}";
  }

  @Test
  void containersRunTaskAfterTaskAndPayForTheirStartOnce() throws IOException {
    tez.app("dag", "", stage("scan", "", 10, 10, 10, 10), stage("join", AFTER, 10, 10));
    String startup = "headroom.tez.containerStartup=3s";

    assertThat(tez.run(startup).history("scan")).containsExactly("2-35 finished", "2-35 finished");
    assertThat(tez.rows("join")).isEmpty();

    // Each of three waves takes 3 + 10 s, and a second to be handed over.
    tez.run(startup, "tez.am.container.reuse.enabled=false");
    assertThat(tez.rows("scan")).hasSize(4);
    assertThat(tez.history("join")).containsExactly("30-43 finished", "30-43 finished");
  }

  @Test
  void anIdleContainerGoesAfterFiveToTenSeconds() throws IOException {
    tez.app("dag", "", stage("scan", "", 10, 100));

    assertThat(tez.run().rows("scan").get(0).finishedMs()).isBetween(17_000L, 22_000L);
    assertThat(tez.run(IDLE + "min.millis=30000").history("scan")).startsWith("2-42 finished");
    assertThat(tez.run(IDLE + "min.millis=-1").history("scan")).startsWith("2-102 finished");
  }

  @Test
  void aContainerOfAnotherSizeIsGivenBackWhenTasksWait() throws IOException {
    tez.app("dag", "", stage("scan", "", 10, 10), stage("join", AFTER + "'memory_mb': 2048,", 10));

    assertThat(tez.run().history("scan")).containsExactly("2-12 finished", "2-12 finished");
    assertThat(tez.history("join")).containsExactly("13-23 finished");
  }

  @Test
  void aNewContainerForWhichNoTaskWaitsIsGivenBackAtOnce() throws IOException {
    // The third task runs in the first container from 3 s, when the second node gives it another.
    tez.nodes += ", {name: b, memory: 1GiB, vcores: 8, join: 2s}";
    tez.app("dag", "", stage("scan", "", 1, 10, 10));

    assertThat(tez.run().rows("scan"))
        .extracting(Row::outcome)
        .containsExactly("finished", "finished", "unused");
    assertThat(tez.rows("scan").get(2).finishedMs()).isEqualTo(3000);
  }

  @Test
  void aSessionKeepsItsMasterAndSomeContainers() throws IOException {
    tez.app(
        "dag",
        "'conf': {'tez.am.mode.session': true, 'tez.am.session.min.held-containers': 1},",
        stage("scan", "", 10, 20));

    // The last task ends at 22 s, and the session 300 s later.
    tez.run(IDLE + "max.millis=5000");
    assertThat(tez.history("AM")).containsExactly("0-322 finished");
    assertThat(tez.history("scan")).containsExactly("2-22 finished", "2-322 finished");
  }

  @Test
  void theTaskOfALostContainerRunsAgain() throws IOException {
    tez.nodes = "{name: a, memory: 2GiB, vcores: 8}, {name: b, memory: 1GiB, vcores: 8, leave: 5s}";
    tez.app("dag", "", stage("scan", "", 10, 20));

    assertThat(tez.run().history("scan")).containsExactly("2-32 finished", "2-5 lost");
  }
}
