package headroom.traces.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.ConfKey;
import headroom.engine.input.Location;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Size;
import headroom.engine.spec.TimingShift;
import headroom.engine.spec.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShiftedAppsTest {
  private static final List<AppSpec> APPS =
      IntStream.range(0, 1000)
          .mapToObj(
              number ->
                  AppSpec.of(
                          "a" + number,
                          100L * number,
                          "q",
                          "u",
                          new MasterSpec(Size.of(1024, 1), null, 0),
                          List.of(),
                          Location.of("test"))
                      .withConf(Map.of(ConfKey.MASTER_STARTUP.property(), "4s")))
          .toList();

  private static List<AppSpec> shifted(List<AppSpec> apps, int shift) {
    List<AppSpec> all = new ArrayList<>();
    ShiftedApps.of(Workload.of(apps), new TimingShift(shift)).forEach(all::add);
    return all;
  }

  @Test
  void eachComesUpToASecondLaterAndAllStayInOrderOfTime() {
    List<AppSpec> apps = shifted(APPS, 1);

    assertThat(apps)
        .hasSameSizeAs(APPS)
        .isSortedAccordingTo(Comparator.comparingLong(AppSpec::submitMs))
        .allSatisfy(
            app ->
                assertThat(app.submitMs() - 100 * Long.parseLong(app.id().substring(1)))
                    .isBetween(0L, 999L));
    assertThat(shifted(APPS, 1)).isEqualTo(apps);
    assertThat(shifted(APPS, 2)).isNotEqualTo(apps);
    assertThat(shifted(APPS, 0)).isEqualTo(APPS);
  }

  @Test
  void startUpsVaryAndKeepTheirMean() {
    LongSummaryStatistics startupsMs =
        shifted(APPS, 1).stream()
            .mapToLong(app -> AppConf.of(app).timeoutMs(ConfKey.MASTER_STARTUP, 0))
            .summaryStatistics();

    assertThat(startupsMs.getMin()).isBetween(3000L, 3100L);
    assertThat(startupsMs.getMax()).isBetween(4900L, 5000L);
    assertThat(startupsMs.getAverage()).isCloseTo(4000, within(60.0));
  }

  @Test
  void anApplicationIsShiftedAlikeWhateverElseThereIs() {
    assertThat(shifted(APPS, 1)).containsAll(shifted(APPS.subList(500, 510), 1));
  }
}
