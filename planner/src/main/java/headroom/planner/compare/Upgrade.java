package headroom.planner.compare;

import static headroom.models.release.ReleaseRule.ASYNCHRONOUS_BY_DEFAULT;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.spec.Scenario;
import headroom.models.release.AsynchronousScheduling;
import headroom.models.release.HadoopRelease;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A comparison across the release in which the Capacity Scheduler turns asynchronous. No run can
 * repeat such scheduling, so each variant that gets it runs on heartbeats and under the stand-in.
 */
public final class Upgrade {
  private static final String PACING = "pacing";
  private static final String STAND_IN = "continuous";

  private Upgrade() {}

  /** Returns the variants, and a stand-in after each that the upgrade turns asynchronous. */
  public static List<Variant> withStandIns(List<Variant> variants) {
    if (!crossesSwitch(variants) || variants.stream().noneMatch(Upgrade::needsStandIn)) {
      return variants;
    }
    List<Variant> all = new ArrayList<>();
    for (Variant variant : variants) {
      String pacing =
          scenario(variant)
              .flatMap(scenario -> scenario.options().find(PACING))
              .map(Setting::value)
              .orElse("heartbeat");
      all.add(new Variant(withPacing(variant, pacing), variant.spec()));
      if (needsStandIn(variant)) {
        all.add(
            new Variant(
                withPacing(variant, STAND_IN),
                variant.spec().with(Map.of(PACING, STAND_IN), "--vary")));
      }
    }
    return all;
  }

  /** Names the switch, if the variants lie on both sides of it. */
  static Optional<String> sentence(List<Variant> variants) {
    if (!crossesSwitch(variants)) {
      return Optional.empty();
    }
    String change =
        "From Hadoop %s on, the Capacity Scheduler schedules asynchronously by default (%s). "
            .formatted(ASYNCHRONOUS_BY_DEFAULT.since.line(), ASYNCHRONOUS_BY_DEFAULT.issue);
    boolean byDefault =
        variants.stream()
            .flatMap(variant -> scenario(variant).stream())
            .anyMatch(AsynchronousScheduling::isOnByDefault);
    return Optional.of(
        change
            + (byDefault
                    ? "A run on heartbeats is exact if you set %s to false; pacing=continuous stands in for the default."
                    : "Your files set %s, so the upgrade does not change that.")
                .formatted(AsynchronousScheduling.PROPERTY));
  }

  private static boolean crossesSwitch(List<Variant> variants) {
    Map<String, String> varied = variants.get(0).keys();
    return (varied.containsKey(HadoopRelease.KEY) || varied.containsKey(Variant.SCENARIO))
        && variants.stream()
                .flatMap(variant -> scenario(variant).stream())
                .filter(scenario -> scenario.scheduler().value().equals("capacity"))
                .map(scenario -> HadoopRelease.of(scenario).follows(ASYNCHRONOUS_BY_DEFAULT))
                .distinct()
                .limit(2)
                .count()
            == 2;
  }

  private static boolean needsStandIn(Variant variant) {
    return scenario(variant)
        .filter(scenario -> scenario.options().find(PACING).isEmpty())
        .filter(AsynchronousScheduling::isOnByDefault)
        .isPresent();
  }

  /** What is wrong with a scenario is reported by its run. */
  private static Optional<Scenario> scenario(Variant variant) {
    try {
      Scenario scenario = variant.spec().scenario();
      scenario.options().find(HadoopRelease.KEY).ifPresent(HadoopRelease::parse);
      return Optional.of(scenario);
    } catch (InputException mistake) {
      return Optional.empty();
    }
  }

  private static Map<String, String> withPacing(Variant variant, String pacing) {
    Map<String, String> keys = new LinkedHashMap<>(variant.keys());
    keys.put(PACING, pacing);
    return keys;
  }
}
