package headroom.planner.plan;

import headroom.engine.spec.GrowthKey;
import headroom.engine.spec.Scenario;
import headroom.planner.run.RunSpec;
import headroom.reports.format.Json;
import headroom.reports.format.Words;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.LongStream;

/**
 * What chance does to an answer.
 *
 * @param curves the runs of each seed
 * @param deciding that of the seed whose answer is recommended
 */
public record SeedRange(List<SizeCurve> curves, SizeCurve deciding) {
  /** The fewest seeds that can vouch for nine in ten. */
  public static final int DEFAULT_SEEDS = 9;

  /**
   * Returns with how many of some seeds a size must meet the targets. A further seed is as likely
   * to take any rank among them as any other, so what serves m of n serves it m times in n + 1.
   */
  static int mustMeet(int seeds) {
    return Math.min(seeds, (9 * (seeds + 1) + 9) / 10);
  }

  /** Returns a run with its own seed and, where chance enters, with those after it. */
  static List<RunSpec> seeded(RunSpec spec, OptionalInt asked) {
    Scenario scenario = spec.scenario();
    boolean hasChance =
        GrowthKey.MORE_JOBS.isActive(scenario.options())
            || scenario.hasSeededSpotLosses()
            || (asked.isPresent() && scenario.scheduler().value().equals("mesos"));
    long own = scenario.options().longValue("seed", 0);
    return LongStream.range(0, hasChance ? asked.orElse(DEFAULT_SEEDS) : 1)
        .mapToObj(
            step ->
                step == 0 ? spec : spec.with(Map.of("seed", String.valueOf(own + step)), "--seeds"))
        .toList();
  }

  /** Returns the sizes from the easiest seed's to the hardest's. */
  NodeRange nodes() {
    int high =
        curves.stream()
            .mapToInt(curve -> curve.answer().orElse(Integer.MAX_VALUE))
            .max()
            .orElseThrow();
    return new NodeRange(
        curves.stream()
            .flatMapToInt(
                curve -> curve.sizes().stream().filter(curve::met).mapToInt(nodes -> nodes))
            .min(),
        high == Integer.MAX_VALUE ? OptionalInt.empty() : OptionalInt.of(high));
  }

  /** Returns with how many seeds the answer met the targets. */
  private long met() {
    int nodes = deciding.answer().orElse(-1);
    return curves.stream()
        .filter(curve -> curve.sizes().contains(nodes) && curve.met(nodes))
        .count();
  }

  /** Returns what follows the answer's own sentence. */
  String sentence() {
    NodeRange range = nodes();
    if (deciding.answer().isEmpty()) {
      return "That is with seed "
          + deciding.seed()
          + (range.low().isEmpty()
              ? "."
              : "; with another, " + Words.count(range.low().getAsInt(), "node") + " are enough.");
    }
    int seeds = curves.size();
    String odds = seeds >= DEFAULT_SEEDS ? "nine of ten" : seeds + " of " + (seeds + 1);
    return range.isWide()
        ? "Over %d seeds it takes %s. This size met the targets with %s, so it should hold in %s."
            .formatted(
                seeds, range.inWords(), met() == seeds ? "all of them" : met() + " of them", odds)
        : "All %d seeds give that answer.".formatted(seeds);
  }

  public Object toJson() {
    NodeRange range = nodes();
    return Json.object(
        "count", curves.size(),
        "met", met(),
        "nodes_low", range.low().isPresent() ? range.low().getAsInt() : null,
        "nodes_high", range.high().isPresent() ? range.high().getAsInt() : null,
        "deciding_seed", deciding.seed(),
        "runs", curves.stream().mapToInt(curve -> curve.sizes().size()).sum());
  }
}
