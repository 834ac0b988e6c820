package headroom.models.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HadoopReleaseTest {
  @ParameterizedTest
  @CsvSource({
    "3.3.6, 3.3.6",
    "3.4, 3.4",
    "3.3.x, 3.3",
    "3.3.6-amzn-5, 3.3.6",
    "3.5.0-SNAPSHOT, 3.5.0",
    "2.10, 2.10",
    "3.0.0-cdh6.3.2, 3.0.0",
    "3.1.1.3.1.4.0-315, 3.1.1",
    "3.1.1.7.2.18.0-641, 3.4"
  })
  void readsTheNamesThatVendorsGive(String name, String release) {
    assertThat(parse(name)).hasToString(release);
  }

  @ParameterizedTest
  @ValueSource(strings = {"3", "latest", "3,3", "1.2.1", "7.1.0", "emr-7.1.0", "3.3.6 amzn"})
  void refusesWhatIsNoRelease(String name) {
    assertThatThrownBy(() -> parse(name))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("scenario.yaml:2")
        .hasMessageContaining("such as 3.3.6");
  }

  @ParameterizedTest
  @CsvSource({
    "2.10.1, false",
    "2.10, true",
    "3.1.4, false",
    "3.2.3, true",
    "3.3.0, false",
    "3.3, true",
    "3.4.0, true"
  })
  void aBackportReachesOnlyTheLinesThatGotIt(String name, boolean expected) {
    assertThat(parse(name).has(ReleaseSetting.CONSERVATIVE_DRF)).isEqualTo(expected);
  }

  private static HadoopRelease parse(String name) {
    return HadoopRelease.parse(new Setting("hadoop", name, new Location("scenario.yaml", 2)));
  }
}
