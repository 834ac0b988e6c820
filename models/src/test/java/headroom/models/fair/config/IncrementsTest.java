package headroom.models.fair.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.resources.ResourceTypes;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IncrementsTest {
  private static long step(String written, String declaredUnit) {
    Location file = Location.of("resource-types.xml");
    Settings properties =
        Settings.of(
            List.of(
                new Setting("yarn.resource-types.disk.increment-allocation", written, file),
                new Setting("yarn.resource-types.disk.units", declaredUnit, file)));
    ResourceTypes types = ResourceTypes.with(List.of("disk"), 1);
    return Increments.of(properties, types, types.names().indexOf("disk"));
  }

  @ParameterizedTest
  @CsvSource({
    "7, G, 7",
    "2Gi, Mi, 2048",
    "1 G, Mi, 953",
    "2k, '', 2000",
    "2k, m, 2000000",
    "500m, m, 500"
  })
  void convertsAStepToTheDeclaredUnit(String written, String declaredUnit, long expected) {
    assertThat(step(written, declaredUnit)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"2GB, Mi, is not a step", "2Gi, MB, Hadoop does not know", "9Pi, p, is too large"})
  void refuses(String written, String declaredUnit, String message) {
    assertThatThrownBy(() -> step(written, declaredUnit))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }
}
