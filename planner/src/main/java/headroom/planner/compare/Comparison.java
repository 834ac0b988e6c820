package headroom.planner.compare;

import headroom.engine.input.InputException;
import headroom.engine.input.Warning;
import headroom.engine.input.Warnings;
import headroom.planner.output.Folders;
import headroom.planner.output.Staging;
import headroom.planner.run.Target;
import headroom.planner.sweep.Sweep;
import headroom.reports.stats.Summary;
import headroom.reports.tables.RunFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * The variants of a comparison and what became of each, in the order given.
 *
 * @param resumed how many runs an earlier command had already made
 */
public record Comparison(List<Outcome> outcomes, int resumed, List<Warning> warnings) {
  /** The table with a row for each variant. */
  public static final String TABLE = "comparison.csv";

  /** What became of one variant. */
  public sealed interface Outcome {
    Alternative alternative();
  }

  /** A variant that ran. {@code folder} is its place within the output folder. */
  public record Finished(Alternative alternative, String folder, RunFolder run) implements Outcome {
    public Summary summary() {
      return run.summary();
    }
  }

  /** A variant that could not run. */
  public record Failed(Alternative alternative, RuntimeException failure) implements Outcome {
    /** Returns what went wrong, on one line. */
    public String reason() {
      return failure instanceof InputException mistake
          ? mistake.location() + ": " + mistake.problem() + " (fix: " + mistake.remedy() + ")"
          : "a bug in Headroom: " + failure;
    }
  }

  /** Runs the variants that {@code out} does not hold yet, and writes the comparison there. */
  public static Comparison run(
      List<Alternative> alternatives,
      List<Target> targets,
      Path out,
      boolean drawsReport,
      Sweep sweep) {
    try (Staging staging = Staging.of(out)) {
      RunStore store = new RunStore(out);
      Comparison comparison = new VariantRuns(store, sweep, staging.folder()).run(alternatives);
      if (comparison.finished().isEmpty()) {
        throw comparison.failed().get(0).failure;
      }
      Warnings warnings = new Warnings();
      comparison.finished().forEach(variant -> variant.summary().warnings().forEach(warnings::add));
      ComparisonFiles.writeTables(comparison, targets, staging.folder());
      if (drawsReport) {
        ComparisonFiles.writeReport(comparison, targets, staging.folder(), warnings);
      }
      store.commit(comparison.finished().stream().map(variant -> variant.run.path()).toList());
      staging.commit();
      return new Comparison(comparison.outcomes, comparison.resumed, warnings.list());
    } catch (IOException e) {
      throw Folders.cannotWrite(out, e);
    }
  }

  public List<Finished> finished() {
    return only(Finished.class);
  }

  public List<Failed> failed() {
    return only(Failed.class);
  }

  /** Returns the first variant that ran, against which the others are measured. */
  public Finished baseline() {
    return finished().get(0);
  }

  private <T extends Outcome> List<T> only(Class<T> kind) {
    return outcomes.stream().filter(kind::isInstance).map(kind::cast).toList();
  }
}
