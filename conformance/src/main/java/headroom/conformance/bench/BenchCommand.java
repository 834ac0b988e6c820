package headroom.conformance.bench;

import headroom.conformance.Main;
import headroom.conformance.process.Launcher;
import headroom.conformance.process.Markdown;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs benchmarks, each in a JVM of its own, so that none warms, pollutes or ends another. */
@Command(
    name = "bench",
    description =
        "Times Headroom, beside Hadoop where that applies, and prints Markdown. Exits 1 if a case"
            + " fails or tables differ.")
public final class BenchCommand implements Callable<Integer> {
  private static final String ONLY = "--in-this-jvm";

  /**
   * The launcher's options. With one collector thread, the figures are those of one core. Unless a
   * full collection always compacts, it leaves dead objects that count as heap in use.
   */
  private static final List<String> WARM_OPTIONS =
      List.of(
          "-XX:+UseSerialGC",
          "-Xms1g",
          "-XX:MarkSweepAlwaysCompactCount=1",
          "-XX:FreqInlineSize=60",
          "-XX:InlineSmallCode=600",
          "-XX:+UseTransparentHugePages");

  private interface Step<T> {
    void run(T on) throws IOException, InterruptedException;
  }

  private record Case(String name, Rows.Layout layout, Step<Workbench> step) {}

  private static final List<Case> CASES =
      List.of(
          race("bench-small", Races::small),
          race("bench-large", Races::large),
          race("fb-2009", Races::fb2009),
          race("fb-2010", Races::fb2010),
          race("backlog", Races::backlog),
          race("fair", Races::fair),
          race("preemption", Races::preemption),
          warm("engine", WarmMeasures::engine),
          warm("causes", WarmMeasures::causes),
          warm("scale-trace", WarmMeasures::longerTrace),
          warm("scale-nodes", WarmMeasures::moreNodes),
          warm("scale-backlog", WarmMeasures::deeperBacklog),
          warm("mesos", WarmMeasures::mesos),
          warm("spark-tasks", WarmMeasures::sparkTasks),
          command("plan", CommandMeasures::plan),
          command("spark-week", CommandMeasures::sparkWeek),
          command("scaled-month", CommandMeasures::scaledMonth),
          command("rest-import", CommandMeasures::restImport));

  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return CASES.stream().map(Case::name).iterator();
    }
  }

  @Parameters(
      paramLabel = "CASE",
      completionCandidates = Names.class,
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  List<String> names = List.of();

  @Option(names = ONLY, hidden = true)
  @Nullable String only;

  @Mixin final Workbench bench = new Workbench();

  @Spec @Nullable CommandSpec spec;

  private static Case race(String name, Step<Races> step) {
    return new Case(name, Rows.Layout.RACE, bench -> step.run(new Races(bench, name)));
  }

  private static Case warm(String name, Step<WarmMeasures> step) {
    return new Case(name, Rows.Layout.MEASURE, bench -> step.run(new WarmMeasures(bench, name)));
  }

  private static Case command(String name, Step<CommandMeasures> step) {
    return new Case(name, Rows.Layout.MEASURE, bench -> step.run(new CommandMeasures(bench, name)));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (only != null) {
      named(only).step().run(bench);
      return 0;
    }
    List<Case> chosen = names.isEmpty() ? CASES : names.stream().map(this::named).toList();
    if (bench.repeats < 1 || bench.shrink < 1 || bench.shrink > 1000) {
      throw misuse("--repeat must be 1 or more, and --shrink from 1 to 1000");
    }
    bench.launcher.headroom(bench.folder("start"), "", "--version"); // It builds now, if it must.
    System.out.println(
        Markdown.machine()
            + (bench.shrink > 1 ? "; a trial with the work divided by " + bench.shrink : ""));
    boolean allWell = true;
    Rows.Layout layout = null;
    for (Case each : chosen) {
      if (each.layout() != layout) {
        layout = each.layout();
        layout.printHeader();
      }
      allWell &= fork(each);
    }
    return allWell ? 0 : 1;
  }

  private boolean fork(Case each) throws IOException, InterruptedException {
    String missing = missingOption(each.name());
    if (missing != null) {
      Markdown.print(each.name(), "not run: needs `" + missing + " FILE`");
      return names.isEmpty();
    }
    List<String> args =
        new ArrayList<>(Objects.requireNonNull(spec).commandLine().getParseResult().originalArgs());
    args.addAll(List.of(ONLY, each.name()));
    List<String> options = new ArrayList<>(WARM_OPTIONS);
    options.add("-Dheadroom.home=" + bench.launcher.headroom().getParent());
    boolean well =
        new ProcessBuilder(Launcher.java(options, Main.class, args)).inheritIO().start().waitFor()
            == 0;
    if (!well) {
      Markdown.print(each.name(), "**failed**");
    }
    return well;
  }

  private @Nullable String missingOption(String name) {
    return switch (name) {
      case "fb-2009", "plan" -> bench.fb2009 == null ? "--fb-2009" : null;
      case "fb-2010" -> bench.fb2010 == null ? "--fb-2010" : null;
      default -> null;
    };
  }

  private Case named(String name) {
    return CASES.stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .orElseThrow(() -> misuse("'" + name + "' is none of " + String.join(", ", new Names())));
  }

  private ParameterException misuse(String message) {
    return new ParameterException(Objects.requireNonNull(spec).commandLine(), message);
  }
}
