package headroom.traces.scenario;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Units;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.SpotSpec;
import headroom.traces.io.Amounts;
import headroom.traces.io.InputLimits;
import headroom.traces.io.YamlMapping;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a node group's {@code spot}. */
final class SpotBlock {
  static final List<String> KEYS =
      List.of("lifetime", "monthly-loss", "max-lifetime", "notice", "startup", "losses");
  static final List<String> LOSS_KEYS = List.of("at", "every", "count", "share");
  private static final double MONTH_MS = 720 * 3_600_000.0;

  /** Nodes that come and go faster than this would only fill the tables. */
  private static final long SHORTEST_INTERVAL_MS = 10_000;

  private SpotBlock() {}

  static @Nullable SpotSpec read(YamlMapping group) {
    SettingTree tree = group.tree("spot").orElse(null);
    if (tree == null || Overrides.isOff(tree)) {
      return null;
    }
    if (tree.children().isEmpty()) {
      throw needsRate(tree);
    }
    var spot = new YamlMapping(tree, "a node group's spot", KEYS);
    if (Stream.of("lifetime", "monthly-loss", "max-lifetime", "losses")
        .allMatch(key -> spot.tree(key).isEmpty())) {
      throw needsRate(tree);
    }
    return new SpotSpec(
        meanLifetimeMs(spot),
        spot.find("max-lifetime").map(SpotBlock::intervalMs).orElse(Scenario.NEVER),
        spot.find("notice").map(Amounts::timeMs).orElse(null),
        spot.find("startup").map(Amounts::timeMs).orElse(null),
        spot.items("losses").stream().map(SpotBlock::loss).toList(),
        tree.location());
  }

  private static InputException needsRate(SettingTree spot) {
    return new InputException(
        spot.location(),
        "'spot' does not say when nodes are lost, and no vendor publishes that",
        "write spot: {lifetime: 12h} for a mean lifetime, or list 'losses'");
  }

  private static long meanLifetimeMs(YamlMapping spot) {
    Setting monthly = spot.find("monthly-loss").orElse(null);
    if (monthly == null) {
      return spot.find("lifetime").map(SpotBlock::intervalMs).orElse(Scenario.NEVER);
    }
    if (spot.find("lifetime").isPresent()) {
      throw monthly.invalid("says the same as 'lifetime'", "keep one of the two");
    }
    double share = share(monthly);
    if (share == 1) {
      throw monthly.invalid("gives no rate", "write a mean lifetime, such as lifetime: 12h");
    }
    return share == 0 ? Scenario.NEVER : Math.round(MONTH_MS / -StrictMath.log1p(-share));
  }

  private static SpotSpec.Loss loss(SettingTree item) {
    var loss = new YamlMapping(item, "a loss of spot nodes", LOSS_KEYS);
    return new SpotSpec.Loss(
        Amounts.timeMs(loss.get("at")),
        loss.find("every").map(SpotBlock::intervalMs).orElse(Scenario.NEVER),
        loss.find("share").map(SpotBlock::share).orElse(1.0),
        loss.find("count")
            .map(count -> (int) Amounts.whole(count, 0, InputLimits.NODES))
            .orElse(Integer.MAX_VALUE));
  }

  private static long intervalMs(Setting time) {
    long ms = Amounts.timeMs(time);
    if (ms < SHORTEST_INTERVAL_MS) {
      throw time.invalid(
          "is too short", "write " + Units.formatMs(SHORTEST_INTERVAL_MS) + " or more");
    }
    return ms;
  }

  /** Reads {@code 0.1} or {@code 10%}. */
  private static double share(Setting share) {
    String text = share.value();
    if (!text.endsWith("%")) {
      return Amounts.number(share, 0, 1);
    }
    return Amounts.number(
            new Setting(share.name(), text.substring(0, text.length() - 1), share.location()),
            0,
            100)
        / 100;
  }
}
