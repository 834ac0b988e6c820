package headroom.planner.sweep;

import headroom.planner.run.Progress;
import headroom.planner.run.RunSpec;
import headroom.planner.run.SharedWorkloads;
import headroom.planner.run.Workloads;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs batches of trials on an engine, sharing workloads between them and counting progress. */
public final class Sweep {
  private static final Logger LOG = LoggerFactory.getLogger(Sweep.class);

  private final SweepEngine engine;
  private final Progress progress;
  private final Workloads workloads = new SharedWorkloads();
  private int done;
  private int known;

  public Sweep(SweepEngine engine, Progress progress) {
    this.engine = engine;
    this.progress = progress;
  }

  /** Returns a spec that reads its workload once for the whole sweep. */
  public RunSpec shared(RunSpec spec) {
    return spec.withWorkloads(workloads);
  }

  /** Runs trials, and reports each by its position as it ends. */
  public void run(List<Trial> trials, BiConsumer<Integer, TrialOutcome> ended) {
    known += trials.size();
    progress.swept(done, known);
    engine.run(
        trials,
        (position, outcome) -> {
          LOG.debug("run {} of {} ended: {}", done + 1, known, outcome.getClass().getSimpleName());
          ended.accept(position, outcome);
          progress.swept(++done, known);
        });
  }

  /** Runs specs for their statistics, and returns the outcomes in the same order. */
  public List<TrialOutcome> inMemory(List<RunSpec> specs) {
    return outcomes(specs.stream().map(spec -> new Trial(spec, null)).toList());
  }

  /** Runs trials, and returns the outcomes in the same order. */
  public List<TrialOutcome> outcomes(List<Trial> trials) {
    Map<Integer, TrialOutcome> outcomes = new TreeMap<>();
    run(trials, outcomes::put);
    return List.copyOf(outcomes.values());
  }

  /** Shows the best answer of a search so far, in a few words. */
  public void showBest(String answer) {
    LOG.debug("best so far: {}", answer);
    progress.found(answer);
  }
}
