package headroom.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.planner.migrate.Migration;
import headroom.planner.migrate.MigrationRequest;
import headroom.planner.migrate.QueueChange;
import headroom.planner.run.RunSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.OptionalInt;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code migrate} writes, put to the real schedulers. */
class MigrationTest {
  @TempDir Path folder;

  @ParameterizedTest(name = "{0} seed {1} for {2}")
  @CsvSource({
    "fair-acls, 2, 3.3.6",
    "fair-placement, 2, 3.5.0",
    "fair-tuning, 3, 3.5.0",
    "fair-preemption, 1, 3.3.6"
  })
  void hadoopPlacesEveryApplicationAsUnderFairAndConfirmsTheWorstQueue(
      String family, long seed, String release) throws IOException {
    Path scenario = Main.family(family).write(seed, folder);
    Path out = folder.resolve("migrated");
    var target = new Setting("hadoop", release, Location.of("test"));

    Migration migration =
        MigrationCommand.migrate(
            new MigrationRequest(RunSpec.load(scenario), target, OptionalInt.of(6), false), out);

    RefereedRuntimes fair = RefereedRuntimes.of(scenario);
    RefereedRuntimes capacity = RefereedRuntimes.of(out.resolve("scenario.yaml"));
    assertThat(capacity.queuesByApp()).isNotEmpty().isEqualTo(fair.queuesByApp());
    assertThat(fair.worstRiseIn(capacity))
        .isCloseTo(QueueChange.worst(migration.queues()).rise(), within(1e-9));
  }
}
