package headroom.conformance;

import headroom.conformance.cases.TuningCases;
import headroom.conformance.process.Markdown;
import headroom.planner.advise.Advice;
import headroom.planner.advise.Adviser;
import headroom.planner.advise.TriedChange;
import headroom.planner.run.Progress;
import headroom.planner.run.RunSpec;
import headroom.planner.run.Target;
import headroom.planner.sweep.LocalEngine;
import headroom.planner.sweep.Sweep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Measures how often {@code advise} finds settings that are known to exist. */
@Command(
    name = "advice",
    description =
        "Has advise meet targets that a hidden configuration meets, and Hadoop confirm each answer.")
final class AdviceCommand implements Callable<Integer> {
  private static final double SHARE_WANTED = 0.9;

  @Option(names = "--from", paramLabel = "SEED", description = "Default: ${DEFAULT-VALUE}.")
  long firstSeed = 1;

  @Option(names = "--to", paramLabel = "SEED", description = "Default: ${DEFAULT-VALUE}.")
  long lastSeed = 20;

  @Option(names = "--dir", paramLabel = "DIR", description = "Default: ${DEFAULT-VALUE}.")
  Path folder = Path.of("target", "advice");

  @Override
  public Integer call() throws IOException {
    Markdown.printHeader(
        "seed",
        "cluster",
        "targets",
        "met as given",
        "met with advice",
        "met on Hadoop",
        "met on unseen load",
        "settings changed",
        "runs");
    long solved = 0;
    for (long seed = firstSeed; seed <= lastSeed; seed++) {
      solved += isSolved(seed) ? 1 : 0;
    }
    long problems = lastSeed - firstSeed + 1;
    System.out.println(
        "\n" + solved + " of " + problems + " meet all targets on Hadoop, on the same nodes");
    return (double) solved >= SHARE_WANTED * (double) problems ? 0 : 1;
  }

  private boolean isSolved(long seed) throws IOException {
    TuningProblem problem = TuningProblem.write(seed, folder.resolve("tuning-" + seed));
    List<Target> targets = problem.targets();
    Advice advice =
        Adviser.advise(
            RunSpec.load(problem.scenario()),
            targets,
            OptionalInt.empty(),
            new Sweep(new LocalEngine(), Progress.NONE));
    TriedChange best = advice.bestSettings().orElse(advice.asItIs());
    long onHadoop = problem.metOnHadoop(best.change().values());
    Markdown.print(
        String.valueOf(seed),
        TuningCases.kind(seed),
        String.valueOf(targets.size()),
        String.valueOf(advice.targetsMet(advice.asItIs())),
        String.valueOf(advice.targetsMet(best)),
        String.valueOf(onHadoop),
        advice
            .check(best)
            .map(
                check ->
                    check.targetsMet().stream()
                        .map(String::valueOf)
                        .collect(Collectors.joining(", ")))
            .orElse(""),
        String.valueOf(best.change().values().size()),
        String.valueOf(advice.runs()));
    return onHadoop == targets.size();
  }
}
