package headroom.conformance.bench;

import headroom.conformance.SideBySide;
import headroom.conformance.cases.BenchSize;
import headroom.conformance.cases.Families;
import headroom.conformance.cases.Family;
import headroom.conformance.process.Markdown;
import headroom.engine.RunInput;
import headroom.engine.Simulation;
import headroom.engine.results.OfferCounts;
import headroom.engine.results.ResultSink;
import headroom.engine.results.RunEnd;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Workload;
import headroom.planner.Study;
import headroom.planner.run.PreparedRun;
import headroom.planner.run.RunSpec;
import headroom.reports.tables.RunWriter;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.apache.commons.math3.util.MathArrays;

/** Measures inside a warm JVM. "The engine" has its workload in memory and discards its results. */
final class WarmMeasures {
  private static final int WARM_UPS = 3;
  private static final int FEW_APPS = 10;
  private static final int MILLION = 1_000_000;
  private static final long DAY_MS = 86_400_000;

  private interface Work {
    void run() throws IOException;
  }

  private static final class OfferCounter implements ResultSink {
    long offers;

    @Override
    public void offerCounts(OfferCounts counts) {
      offers += counts.used() + counts.declined();
    }
  }

  private final Workbench bench;
  private final String name;

  WarmMeasures(Workbench bench, String name) {
    this.bench = bench;
    this.name = name;
  }

  void engine() throws IOException {
    RunInput input = inMemory(RunSpec.load(bench.write(name, bench.large("capacity"))));
    double containers = (double) simulate(input).containers();
    double rate = containers / seconds(() -> simulate(input))[0];
    Markdown.print(
        name,
        "containers a second in the engine, `bench-large`",
        Rows.count(rate),
        Rows.goal("1,000,000", rate >= MILLION));
  }

  void causes() throws IOException {
    RunSpec spec = RunSpec.load(bench.write(name, bench.large("capacity")));
    RunInput input = inMemory(spec);
    compare(
        "charging causes, a run with its tables",
        1.15,
        () -> writeTables(spec, Simulation::withoutCauses),
        () -> writeTables(spec, simulation -> simulation));
    compare(
        "charging causes, the engine alone",
        1.15,
        () -> new Simulation(input, new OfferCounter()).withoutCauses().run(),
        () -> simulate(input));
  }

  void longerTrace() throws IOException {
    int apps = 20_000 / bench.shrink;
    Path shorter = bench.write(name + "-1", steady(apps));
    Path longer = bench.write(name + "-10", steady(10 * apps));
    compare(
        "ten times the trace, " + Rows.count(apps) + " applications to " + Rows.count(10.0 * apps),
        11,
        whole(Study.load(shorter)),
        whole(Study.load(longer)));
    double bytesEach = (double) (heapAtEnd(longer) - heapAtEnd(shorter)) / (9 * apps);
    Markdown.print(
        name,
        "heap for each further application",
        Rows.count(bytesEach) + " bytes",
        Rows.goal("at most 64", bytesEach <= 64));
  }

  void moreNodes() throws IOException {
    BenchSize size = bench.sized(BenchSize.LARGE);
    Study study = Study.load(bench.write(name, bench.large("capacity")));
    compare(
        "ten times the nodes, "
            + Rows.count(size.nodes())
            + " to "
            + Rows.count(10.0 * size.nodes()),
        2,
        whole(study),
        whole(study.set("nodes.worker.count", 10 * size.nodes())));
  }

  void deeperBacklog() throws IOException {
    compare(
        "ten times the backlog: the same applications in ten waves, and in one",
        2,
        whole(Study.load(bench.write(name + "-1", bench.backlog(10)))),
        whole(Study.load(bench.write(name + "-10", bench.backlog(1)))));
  }

  void sparkTasks() throws IOException {
    RunInput containers = inMemory(RunSpec.load(bench.write(name, bench.large("capacity"))));
    compareWithSpark(containers, "spark.executor.instances", "4");
    compareWithSpark(containers, "spark.dynamicAllocation.enabled", "true");
  }

  private void compareWithSpark(RunInput containers, String property, String value)
      throws IOException {
    Map<String, String> conf =
        Map.of(
            property,
            value,
            "spark.shuffle.service.enabled",
            "true",
            "spark.task.cpus",
            "1",
            "spark.executor.cores",
            "4",
            "spark.executor.memory",
            "7g");
    RunInput spark =
        withApps(
            containers,
            apps(containers).stream().map(app -> app.withFramework("spark", conf)).toList());
    compare(
        "the tasks of `bench-large` in executors of 4 cores with `"
            + property
            + "="
            + value
            + "`, the engine alone",
        1,
        () -> simulate(containers),
        () -> simulate(spark));
  }

  void mesos() throws IOException {
    RunInput input = inMemory(RunSpec.load(bench.write(name, bench.large("mesos"))));
    var counter = new OfferCounter();
    new Simulation(input, counter).run();
    double fullSeconds = seconds(() -> simulate(input))[0];
    double rate = (double) counter.offers / fullSeconds;
    Markdown.print(
        name,
        "offers a second in the engine, `bench-large` ("
            + Rows.count((double) counter.offers)
            + " offers)",
        Rows.count(rate),
        Rows.goal("1,000,000", rate >= MILLION));
    // Timed around a few applications, since two full runs differ by more than the day costs.
    RunInput few = withApps(input, apps(input).subList(0, FEW_APPS));
    long endMs = simulate(few).endMs();
    RunInput busy = withLatecomer(few, endMs);
    RunInput idle = withLatecomer(few, endMs + DAY_MS);
    double[] seconds = seconds(() -> simulate(busy), () -> simulate(idle));
    double addedSeconds = seconds[1] - seconds[0];
    Markdown.print(
        name,
        "time that an idle day adds",
        Markdown.seconds(addedSeconds)
            + " (the full run takes "
            + Markdown.seconds(fullSeconds)
            + ")",
        Rows.goal("at most 5% of it", addedSeconds <= 0.05 * fullSeconds));
  }

  private void compare(String measure, double mostTimes, Work base, Work variant)
      throws IOException {
    double[][] rounds = secondsByRound(base, variant);
    // The machine's speed drifts, so each run is set against the one just before it.
    double ratio = median(MathArrays.ebeDivide(rounds[1], rounds[0]));
    Markdown.print(
        name,
        measure,
        Rows.times(ratio)
            + " ("
            + Markdown.seconds(median(rounds[0]))
            + " to "
            + Markdown.seconds(median(rounds[1]))
            + ")",
        Rows.goal("at most " + Rows.times(mostTimes), ratio <= mostTimes));
  }

  /** Returns the median time of each piece of work. */
  private double[] seconds(Work... works) throws IOException {
    return Stream.of(secondsByRound(works)).mapToDouble(WarmMeasures::median).toArray();
  }

  /** Returns the times of each piece of work. They take turns, so that drift hits all alike. */
  private double[][] secondsByRound(Work... works) throws IOException {
    double[][] seconds = new double[works.length][bench.repeats];
    for (int round = -WARM_UPS; round < bench.repeats; round++) {
      for (int i = 0; i < works.length; i++) {
        long startNanos = System.nanoTime();
        works[i].run();
        if (round >= 0) {
          seconds[i][round] = (System.nanoTime() - startNanos) / 1e9;
        }
      }
    }
    return seconds;
  }

  private static double median(double[] values) {
    return new Median().evaluate(values);
  }

  /** Small applications that arrive about as fast as the cluster finishes them. */
  private static Family steady(int apps) {
    return Families.backlog(BenchSize.SMALL.withContainers(5 * apps), apps, 1);
  }

  private Work whole(Study study) {
    return () -> study.tablesOnly().run(bench.folder(name).resolve(SideBySide.ACTUAL));
  }

  /** Returns the bytes that are still reachable when the last row has been handed over. */
  private long heapAtEnd(Path scenario) throws IOException {
    var prepared = new PreparedRun(RunSpec.load(scenario), false);
    try (var writer = new RunWriter(bench.folder(name + "-tables"), true)) {
      var simulation = new Simulation(prepared.input(), writer);
      simulation.run();
      writer.finish(prepared.sources());
      try {
        return liveHeapBytes();
      } finally {
        Reference.reachabilityFence(simulation);
      }
    }
  }

  /** Present use would include the megabytes that each thread sets aside for its next objects. */
  private static long liveHeapBytes() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }

  private void writeTables(RunSpec spec, UnaryOperator<Simulation> option) throws IOException {
    var prepared = new PreparedRun(spec, false);
    try (var writer = new RunWriter(bench.folder(name + "-tables"), true)) {
      option.apply(new Simulation(prepared.input(), writer)).run();
      writer.finish(prepared.sources());
    }
  }

  private static RunEnd simulate(RunInput input) {
    return new Simulation(input, new OfferCounter()).run();
  }

  private static RunInput inMemory(RunSpec spec) {
    RunInput input = new PreparedRun(spec, false).input();
    return withApps(input, apps(input));
  }

  private static RunInput withLatecomer(RunInput input, long submitMs) {
    List<AppSpec> apps = apps(input);
    apps.add(apps.get(0).resubmitted("latecomer", submitMs, apps.get(0).queue()));
    return withApps(input, apps);
  }

  private static List<AppSpec> apps(RunInput input) {
    List<AppSpec> apps = new ArrayList<>();
    input.workload().forEach(apps::add);
    return apps;
  }

  private static RunInput withApps(RunInput input, List<AppSpec> apps) {
    return new RunInput(
        input.scenario(), Workload.of(apps), input.plugins(), input.warnings(), false);
  }
}
