package headroom.models.apps.mapreduce;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.spec.Size;
import headroom.models.apps.AppHeadroom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A map has 1 GiB and a reduce 2 GiB, each with a vcore. */
class ReduceRampTest {
  private static final MapReduceSettings DEFAULTS =
      new MapReduceSettings(
          Size.of(1024, 1), Size.of(2048, 1), 0.05f, 0.5f, 0.5f, 0, 300_000, 0, 0, 1000, 0);

  /** The job holds 20 maps, and has 20 GiB of headroom: 40 GiB in all. */
  @ParameterizedTest
  @CsvSource({
    "0.25, 100, 0, 5", // A quarter of the maps have finished, so reduces get a quarter.
    "0.9, 100, 0, 10", // They never get more than half,
    "0.25, 4, 0, 8", // but for what 24 maps cannot use.
    "0.25, 100, 8, -3" // Requests above the share are withdrawn.
  })
  void reducesGetAShareThatFollowsTheMaps(float finished, int waiting, int asked, int change) {
    assertThat(ramp(20, 20, 0).change(finished, waiting, asked)).isEqualTo(change);
  }

  @Test
  void vcoresCountOnlyWhereTheSchedulerSaysSo() {
    var counted = new ReduceRamp(DEFAULTS, new AppHeadroom(20_480, -12, true), 20, 0);
    var ignored = new ReduceRamp(DEFAULTS, new AppHeadroom(20_480, -12, false), 20, 0);

    assertThat(counted.change(0.5f, 100, 0)).isEqualTo(4);
    assertThat(ignored.change(0.5f, 100, 0)).isEqualTo(10);
  }

  @Test
  void reducesThatAreAskedForUseUpTheHeadroom() {
    assertThat(ramp(5, 0, 3).hasRoomForMap(2)).isTrue();
    assertThat(ramp(4, 0, 3).hasRoomForMap(2)).isFalse();
  }

  /** It frees what the maps need, but at most half of all, and at least enough for one map. */
  @ParameterizedTest
  @CsvSource({"10, 1, 1", "10, 5, 3", "10, 100, 5", "0, 100, 1"})
  void preemptionIsLimited(int heldReduces, int maps, int victims) {
    assertThat(ramp(0, 0, heldReduces).victims(maps)).isEqualTo(victims);
  }

  private static ReduceRamp ramp(int headroomGib, int heldMaps, int heldReduces) {
    return new ReduceRamp(
        DEFAULTS, new AppHeadroom(1024L * headroomGib, 0, false), heldMaps, heldReduces);
  }
}
