package headroom.traces.importers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SlsReadersTest {
  @TempDir Path folder;

  @Test
  void reducesFollowMapsAndDagsHaveDelays() {
    Imported imported = Imported.text(folder, Samples.text("sls.json"));
    assertThat(imported.submissions())
        .containsExactly(
            "etl 0 a ana",
            "job_1-1 4000 default default",
            "job_1-2 4000 default default",
            "job_2 9000 default default");
    assertThat(imported.stages(0))
        .containsExactly("map []+0 1024/1 [5000, 5000, 7000]", "reduce [0]+0 2048/1/gpu1 1x3000");
    assertThat(imported.stages(1)).containsExactly("map []+1500 1024/1 1x2000");
    assertThat(imported.stages(3)).containsExactly("map []+0 1024/1 1x60000");
    assertThat(imported.text()).contains("'job.queue.nmae'; did you mean 'job.queue.name'?");
  }

  @Test
  void synthDrawsWithTheStatedMeanAndOneResultForASeed() {
    String generator = Samples.text("synth.json").replace("\"num_jobs\": 5", "\"num_jobs\": 400");
    Imported imported = Imported.text(folder, generator);
    assertThat(imported.apps())
        .hasSize(400)
        .allMatch(app -> app.submitMs() % 1000 == 0 && app.submitMs() < 50_000);
    assertThat(
            imported.apps().stream()
                .mapToLong(app -> app.stages().get(0).durations().totalMs())
                .average()
                .orElseThrow())
        .isCloseTo(4 * 20_000.0, within(3000.0));
    assertThat(Imported.text(folder, generator)).isEqualTo(imported);
    assertThat(Imported.text(folder, generator, "seed=9").apps()).isNotEqualTo(imported.apps());
  }
}
