package headroom.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.conformance.referee.Referee;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The referee against figures worked out by hand, and against itself. */
class RefereeTest {
  @TempDir Path folder;

  @Test
  void delayCountsFromTheEndOfThePrerequisite() throws IOException {
    // The map ends at 4.5s, so the reduce is ready at 7.5s. It is asked for at 8s, and starts at
    // 9s.
    Path out =
        runOnOneNode(
            """
            {"id": "a", "submit_ms": 0, "user": "ana", "am": {"memory_mb": 1024}, "stages": [
              {"name": "map", "count": 1, "memory_mb": 1024, "duration_ms": 2500},
              {"name": "reduce", "after": ["map"], "delay_ms": 3000, "count": 1, "memory_mb": 1024, "duration_ms": 1000}]}
            """);

    assertThat(out.resolve("containers.csv"))
        .hasContent(
            """
            app,stage,node,allocated_ms,started_ms,finished_ms,memory_mb,vcores,outcome
            a,AM,n-0,0,0,10000,1024,1,finished
            a,map,n-0,1000,2000,4500,1024,1,finished
            a,reduce,n-0,8000,9000,10000,1024,1,finished
            """);
  }

  @Test
  void longMinimumDurationIsNoStallAndItsRoomIsWaitedFor() throws IOException {
    // The first master fills the node until its first heartbeat after 900.5s.
    Path out =
        runOnOneNode(
            """
            {"id": "a", "submit_ms": 0, "user": "ana", "am": {"memory_mb": 4096, "min_duration_ms": 900500}, "stages": []}
            {"id": "b", "submit_ms": 500, "user": "bo", "am": {"memory_mb": 1024}, "stages": []}
            """);

    assertThat(out.resolve("apps.csv"))
        .hasContent(
            """
            app,queue,user,submit_ms,am_start_ms,finish_ms,state,unmet_ms
            a,default,ana,0,0,901000,finished,0
            b,default,bo,500,901000,902000,finished,900500
            """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"capacity-empty-stages", "capacity-preemption-options", "fair-churn"})
  void skippingIdleHeartbeatsChangesNoTable(String family) throws IOException {
    Path scenario = Main.family(family).write(1, folder);

    Referee.run(scenario, folder.resolve("all"), Referee.Heartbeats.ALL);
    Referee.run(scenario, folder.resolve("some"), Referee.Heartbeats.SKIP_IDLE);

    assertThat(
            TableComparison.differences(
                folder.resolve("all"), folder.resolve("some"), TableComparison.TABLES))
        .isEmpty();
  }

  private Path runOnOneNode(String workload) throws IOException {
    Files.writeString(folder.resolve("workload.jsonl"), workload);
    Path scenario =
        Files.writeString(
            folder.resolve("scenario.yaml"),
            """
            scheduler: fifo
            contention: off
            nodes: [{name: n, memory: 4GiB, vcores: 4}]
            workload: workload.jsonl
            """);
    Referee.run(scenario, folder.resolve("out"), Referee.Heartbeats.SKIP_IDLE);
    return folder.resolve("out");
  }
}
