package headroom.planner.plan;

import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.input.Units;
import headroom.engine.spec.GrowthKey;
import headroom.engine.spec.NodeGroup;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.Size;
import headroom.engine.waits.Cause;
import headroom.planner.run.RunSpec;
import headroom.planner.run.StopRule;
import headroom.planner.run.TargetResult;
import headroom.planner.sweep.Trial;
import headroom.planner.sweep.TrialOutcome;
import headroom.reports.explain.Bottleneck;
import headroom.reports.stats.AppOutcome;
import headroom.reports.stats.CpuLoad;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.RunResult;
import headroom.reports.stats.Summary;
import headroom.traces.io.Amounts;
import headroom.traces.scenario.NodeShape;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The sizes that were tried for one growth factor, node type and seed, and how each fared. */
public final class SizeCurve {
  private static final Logger LOG = LoggerFactory.getLogger(SizeCurve.class);

  /** Waiting for these does not shrink as nodes of the same kind are added. */
  private static final Set<Cause> UNMOVED_BY_SIZE =
      EnumSet.of(Cause.PARALLEL_APPS, Cause.NO_NODE, Cause.BEHIND, Cause.PACE);

  /** A first size leaves this much room over the mean load, for its peaks. */
  private static final double ROOM_FOR_PEAKS = 2;

  /** Until the answer is near, a run goes on to this multiple of a bound, to guide the search. */
  private static final double GUIDING_MULTIPLE = 4;

  private final PlanRequest request;
  private final RunAsGiven asGiven;
  private final double growth;
  private final long seed;

  /** Empty unless the growth factor alone fails to say what the load is. */
  private final String loadInWords;

  private final @Nullable NodeShape shape;
  private final RunSpec spec;
  private final SizeSearch search;

  /** Whether the number of applications in a queue may differ between sizes. */
  private final boolean movesApps;

  private final NavigableMap<Integer, Summary> summaries = new TreeMap<>();
  private final Map<Integer, List<TargetResult>> verdictsBySize = new HashMap<>();
  private final NavigableSet<Integer> stopped = new TreeSet<>();
  private final Map<Integer, Long> limitedMsBySize = new HashMap<>();

  /**
   * The largest size that rejected no more applications than a smaller one. A queue of a fixed
   * amount admits fewer as the cluster grows, and the rejections would hide the limit in the way.
   */
  private int obstacleNodes = -1;

  private @Nullable PlanObstacle obstacle;

  /** Every size must finish the work that the scenario finishes {@code asGiven}. */
  SizeCurve(
      PlanRequest request,
      RunAsGiven asGiven,
      double loadMb,
      RunSpec spec,
      double growth,
      @Nullable NodeShape shape,
      SizeSearch.SearchRole role) {
    this.request = request;
    this.asGiven = asGiven;
    this.growth = growth;
    this.shape = shape;
    Scenario scenario = spec.scenario();
    movesApps = !scenario.reservations().isEmpty();
    NodeGroup group = request.findGroup(scenario);
    this.spec =
        shape == null
            ? spec
            : spec.with(overrides(group, shape, request.hasPrices(scenario)), "--shapes");
    boolean hasOthers =
        scenario.nodes().stream()
            .anyMatch(nodes -> nodes.count() > 0 && !nodes.name().equals(group.name()));
    double nodeMb = (double) Math.max(1, (shape == null ? group.size() : shape.size()).memoryMb());
    double todayMb = (double) group.count() * (double) group.size().memoryMb() * growth;
    double othersMb =
        scenario.nodes().stream()
            .filter(nodes -> !nodes.name().equals(group.name()))
            .mapToDouble(nodes -> (double) nodes.count() * (double) nodes.size().memoryMb())
            .sum();
    double neededMb = ROOM_FOR_PEAKS * loadMb - othersMb;
    // Today's size is the better guess unless the load is far below it.
    double firstMb = neededMb > 0 && 2 * neededMb < todayMb ? neededMb : todayMb;
    search =
        new SizeSearch(
            request.spare() + (hasOthers ? 0 : 1),
            withSpare(firstMb / nodeMb),
            withSpare(todayMb / nodeMb),
            request.mostNodes(),
            role);
    seed = scenario.options().longValue("seed", 0);
    loadInWords = loadInWords(scenario.options());
  }

  private int withSpare(double nodes) {
    return (int) Math.min(request.mostNodes(), Math.ceil(nodes) + request.spare());
  }

  private SizeCurve(SizeCurve untuned, RunSpec spec, SizeSearch search) {
    request = untuned.request;
    asGiven = untuned.asGiven;
    growth = untuned.growth;
    seed = untuned.seed;
    loadInWords = untuned.loadInWords;
    shape = untuned.shape;
    movesApps = untuned.movesApps;
    this.spec = spec;
    this.search = search;
  }

  /** Returns a curve without runs for other settings, which tries no fewer than so many nodes. */
  SizeCurve tuned(Map<String, String> values, int nodes) {
    return new SizeCurve(
        this,
        spec.with(values, "--tune"),
        new SizeSearch(nodes, nodes, nodes, request.mostNodes(), SizeSearch.SearchRole.OTHER_SEED));
  }

  private static String loadInWords(Settings options) {
    List<Setting> factors =
        Arrays.stream(GrowthKey.values())
            .flatMap(key -> key.settings(options).stream())
            .filter(factor -> GrowthKey.isScoped(factor.name()) || factor.asDouble() != 1)
            .toList();
    return factors.stream().allMatch(factor -> factor.name().equals(GrowthKey.MORE_JOBS.key()))
        ? ""
        : factors.stream()
            .map(factor -> factor.name() + "=" + Units.formatNumber(factor.asDouble()))
            .collect(Collectors.joining(", "));
  }

  long seed() {
    return seed;
  }

  public double growth() {
    return growth;
  }

  public Optional<NodeShape> shape() {
    return Optional.ofNullable(shape);
  }

  /** Returns all numbers of nodes that were tried, spare ones included. */
  NavigableSet<Integer> sizes() {
    NavigableSet<Integer> sizes = new TreeSet<>(stopped);
    sizes.addAll(summaries.keySet());
    return sizes;
  }

  /** Returns the runs by number of nodes, without those that were stopped as certain to miss. */
  NavigableMap<Integer, Summary> summaries() {
    return summaries;
  }

  /** Returns the fewest nodes that meet the targets, spare ones included. */
  public OptionalInt answer() {
    return search.answer();
  }

  /** Returns the run of the answer, or without one that of the obstacle. */
  Summary finalRun() {
    return summary(answer().orElse(obstacleNodes));
  }

  /** Returns whether assumed CPU use slowed tasks at the answer, or would just below it. */
  boolean restsOnAssumedCpu() {
    Summary run = finalRun();
    if (run.restsOnAssumedCpu() || answer().isEmpty()) {
      return run.restsOnAssumedCpu();
    }
    Map.Entry<Integer, Summary> below = summaries.lowerEntry(answer().getAsInt());
    if (below != null && below.getValue().restsOnAssumedCpu()) {
      return true;
    }
    // A run that was stopped has no summary, so its demand is judged from the answer's.
    GroupStatistics cluster = run.cluster();
    return stopped.contains(answer().getAsInt() - 1)
        && CpuLoad.basis(run).filter(cpu -> cpu.meanAssumedShare() > 0).isPresent()
        && cluster.value("peak_demand_cores")
            > cluster.value("peak_total_cores") * (1 - 1 / cluster.value("peak_nodes"));
  }

  /** Returns the hourly price of the answer: infinite without one, and 0 without prices. */
  public double pricePerHour() {
    return answer().isEmpty()
        ? Double.POSITIVE_INFINITY
        : answer().getAsInt() * shape().map(NodeShape::pricePerHour).orElse(0.0);
  }

  /** Returns the bill of some runs of one size. */
  Optional<PlanCost> cost(List<Summary> runs) {
    return PlanCost.of(request, request.findGroup(spec.scenario()), runs);
  }

  /** Returns the sizes above the answer that were tried and missed a target all the same. */
  public List<Integer> largerMisses() {
    return sizes().tailSet(answer().orElse(Integer.MAX_VALUE)).stream()
        .filter(nodes -> !met(nodes))
        .toList();
  }

  boolean met(int nodes) {
    return !stopped.contains(nodes) && TargetResult.allMet(verdicts(nodes));
  }

  List<TargetResult> verdicts(int nodes) {
    return Objects.requireNonNull(verdictsBySize.get(nodes));
  }

  /** Returns the waiting at a size that lifting limits could end. */
  long limitedMs(int nodes) {
    return limitedMsBySize.getOrDefault(nodes, 0L);
  }

  /**
   * Returns whether the search ended because more nodes cannot help, and not at the most allowed.
   */
  public boolean isHopeless() {
    return search.isHopeless();
  }

  /** Returns what keeps even a large size from meeting the targets. */
  public PlanObstacle obstacle() {
    return Objects.requireNonNull(obstacle);
  }

  /** Returns the words with which a sentence about it begins. */
  String opening() {
    if (!loadInWords.isEmpty()) {
      return "With " + loadInWords;
    }
    return growth == 1 ? "At today's load" : "At " + Units.formatNumber(growth) + " times the load";
  }

  String label() {
    String times = growth == 1 ? "today's load" : Units.formatNumber(growth) + "× the load";
    return (loadInWords.isEmpty() ? times : "the load of " + loadInWords)
        + shape().map(type -> ", " + type.name()).orElse("");
  }

  List<Integer> nextSizes() {
    return search.next();
  }

  RunSpec spec(int nodes) {
    return spec.with(
        Map.of("nodes." + request.group() + ".count", String.valueOf(nodes - request.spare())),
        "--size");
  }

  Trial trial(int nodes) {
    return new Trial(spec(nodes), null, stopRules(search.isConfirming() ? 1 : GUIDING_MULTIPLE));
  }

  /** Returns a run that stops as soon as it is certain to miss. */
  Trial trialForVerdict(int nodes) {
    return new Trial(spec(nodes), null, stopRules(1));
  }

  void ignoreSizesBelow(int nodes) {
    search.ignoreSizesBelow(nodes);
  }

  boolean mayMeetWith(int nodes) {
    return search.mayMeetWith(nodes);
  }

  /** Tells misses apart where a bound is 0, of which every miss is an infinite multiple. */
  double largestValue(int nodes) {
    return stopped.contains(nodes)
        ? Double.POSITIVE_INFINITY
        : verdicts(nodes).stream().mapToDouble(TargetResult::value).max().orElseThrow();
  }

  /** Returns the largest multiple of a target's bound; infinite for a run that was stopped. */
  double ratio(int nodes) {
    return stopped.contains(nodes)
        ? Double.POSITIVE_INFINITY
        : verdicts(nodes).stream()
            .mapToDouble(verdict -> verdict.target().ratio(verdict.value()))
            .max()
            .orElseThrow();
  }

  /** Without an answer, every run is needed whole, to tell what is in the way. */
  private List<StopRule> stopRules(double multiple) {
    if (answer().isEmpty()) {
      return List.of();
    }

    return request.targets().stream()
        .filter(target -> target.queue().isEmpty() || !movesApps)
        .map(target -> StopRule.of(target, multiple, finalRun()))
        .toList();
  }

  void record(int nodes, TrialOutcome outcome) {
    if (outcome instanceof TrialOutcome.Stopped early) {
      LOG.debug("{} nodes at {}: {}", nodes, label(), early.stop().getMessage());
      stopped.add(nodes);
      search.record(nodes, false, Double.NaN);
    } else {
      record(nodes, outcome.result());
    }
  }

  private void record(int nodes, RunResult result) {
    // A few more nodes may change nothing where twice as many would.
    Map.Entry<Integer, Summary> smaller = summaries.floorEntry(Math.min(nodes - 1, nodes / 2));
    summaries.put(nodes, result.summary());
    // A misspelt queue is refused at the first run, and not after the last.
    request.budgets().forEach(budget -> budget.group(result.summary()));
    List<AppOutcome> lost = asGiven.lostIn(result);
    verdictsBySize.put(nodes, TargetResult.of(request.targets(), result.summary(), lost.size()));
    limitedMsBySize.put(
        nodes,
        Bottleneck.rank(result.limits(), result.summary()).stream()
            .filter(bottleneck -> Bottleneck.isLimit(bottleneck.rootCause()))
            .mapToLong(Bottleneck::unmetMs)
            .sum());
    search.record(nodes, met(nodes), ratio(nodes));
    LOG.debug(
        "{} nodes at {}, seed {}, {} the targets",
        nodes,
        label(),
        seed,
        met(nodes) ? "meet" : "miss");
    if (!met(nodes)
        && (obstacleNodes < 0
            || (nodes > obstacleNodes && rejected(nodes) <= rejected(obstacleNodes)))) {
      obstacleNodes = nodes;
      obstacle = PlanObstacle.of(verdicts(nodes), nodes, result, lost);
    }
    if (nodes == summaries.lastKey()
        && smaller != null
        && IntStream.range(0, request.targets().size())
            .anyMatch(target -> isStuck(target, smaller.getKey(), nodes))) {
      search.giveUp();
    }
  }

  private Summary summary(int nodes) {
    return Objects.requireNonNull(summaries.get(nodes));
  }

  private double rejected(int nodes) {
    return summary(nodes).cluster().value("rejected");
  }

  private boolean isStuck(int target, int smaller, int larger) {
    TargetResult was = verdicts(smaller).get(target);
    TargetResult is = verdicts(larger).get(target);
    boolean unmoved =
        is.lost() > 0
            ? is.lost() >= was.lost()
            : is.value() >= was.value() && is.unfinished() >= was.unfinished();
    GroupStatistics group =
        is.lost() > 0 ? summary(larger).cluster() : is.target().group(summary(larger));
    // A refusal may hang on a limit that grows with the cluster, so only a run without any tells.
    return !is.isMet()
        && unmoved
        && !isLessCrowded(larger, smaller)
        && group.value("rejected") == 0
        && UNMOVED_BY_SIZE.containsAll(group.unmetMsByCause().keySet());
  }

  /** While more nodes spread the tasks further, a slowed one may yet come to run alone. */
  private boolean isLessCrowded(int larger, int smaller) {
    return summary(larger).cluster().value("contention_task_ms")
        < summary(smaller).cluster().value("contention_task_ms");
  }

  private static Map<String, String> overrides(
      NodeGroup group, NodeShape shape, boolean withPrice) {
    String prefix = "nodes." + group.name() + ".";
    Size size = shape.size();
    Map<String, String> overrides = new TreeMap<>();
    overrides.put(prefix + "memory", String.valueOf(size.memoryMb()));
    overrides.put(prefix + "vcores", Amounts.formatThousandths(size.milliVcores()));
    if (withPrice) {
      overrides.put(prefix + "price", BigDecimal.valueOf(shape.pricePerHour()).toPlainString());
    }
    if (shape.milliCores() != null || group.givenMilliCores() != null) {
      long milliCores = Objects.requireNonNullElse(shape.milliCores(), size.milliVcores());
      overrides.put(prefix + "cores", Amounts.formatThousandths(milliCores));
    }
    group
        .size()
        .milliOthers()
        .keySet()
        .forEach(name -> overrides.put(prefix + "resources." + name, "0"));
    size.milliOthers()
        .forEach(
            (name, amount) ->
                overrides.put(prefix + "resources." + name, Amounts.formatThousandths(amount)));
    return overrides;
  }
}
