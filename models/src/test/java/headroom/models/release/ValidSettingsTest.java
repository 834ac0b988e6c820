package headroom.models.release;

import static headroom.models.capacity.config.Site.app;
import static org.assertj.core.api.Assertions.assertThat;

import headroom.models.capacity.config.Site;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidSettingsTest {
  private static final String PREFIX = "yarn.scheduler.capacity.";

  private final Site site = new Site("root.queues=a,b\nroot.a.capacity=25\nroot.b.capacity=75");

  @ParameterizedTest
  @CsvSource({
    "root.a.user-limit-factor, 4, 2.10",
    "root.a.capacity, '[memory=4096,vcores=4]', 3.1.1",
    "root.a.max-parallel-apps, 5, 3.3.6",
    "user.ana.max-parallel-apps, 5, 3.3.6",
    "root.a.user-limit-factor, -1, 3.4",
    "root.a.user-limit-factor, -1.0, 3.4",
    "root.a.leaf-queue-template.user-limit-factor, -1, 3.4",
    "user-limit-factor, 4, 3.4",
    "root.a.minimum-user-limit-percent, 33.3, 3.4",
    "root.a.capacity, 2w, 3.4",
    "root.a.accessible-node-labels.gpu.capacity, 2w, 3.4",
    "root.a.capacity, '[memory=50%,vcores=4]', 3.4",
    "root.auto-queue-creation-v2.enabled, true, 3.4"
  })
  void aSettingIsValidFromItsReleaseOn(String key, String value, String first) {
    List<String> releases = List.of("2.10", "3.1.1", "3.3.6", "3.4", "3.5");
    assertThat(valid().allows(PREFIX + key, value)).isEqualTo(first.equals("2.10"));
    for (String release : releases) {
      site.option("hadoop", release);
      assertThat(valid().allows(PREFIX + key, value))
          .as(release)
          .isEqualTo(releases.indexOf(release) >= releases.indexOf(first));
    }
  }

  @Test
  void withoutAReleaseWhatTheScenarioUsesIsValid() {
    site.set("root.b.max-parallel-apps=2");
    assertThat(valid().allows(PREFIX + "root.a.max-parallel-apps", "5")).isTrue();
    assertThat(valid().allows(PREFIX + "root.a.user-limit-factor", "-1")).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"'', 4", "3.3.6, 4", "3.4, -1", "3.5.0, -1"})
  void theBoldestFactorOfferedSuitsTheRelease(String release, String boldest) {
    if (!release.isEmpty()) {
      site.option("hadoop", release);
    }
    // 20 of 40 GiB need a factor of 2, and the whole cluster one of 4.
    site.nodes(4).submit(app("big", 0, "a", "ana", 19, 1, 60));
    String key = PREFIX + "root.a.user-limit-factor";
    assertThat(site.run(600).limits)
        .flatMap(bound -> bound.limit().remedies())
        .filteredOn(remedy -> remedy.containsKey(key))
        .map(remedy -> remedy.get(key))
        .containsExactly("2", boldest);
  }

  private ValidSettings valid() {
    return ValidSettings.of(site.scenario(0));
  }
}
