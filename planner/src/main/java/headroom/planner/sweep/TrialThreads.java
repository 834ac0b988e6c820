package headroom.planner.sweep;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Works through trials on a pool of threads. */
public final class TrialThreads {
  private TrialThreads() {}

  /** Applies {@code work} to each trial, and reports as {@link SweepEngine#run} must. */
  public static void run(
      int count,
      List<Trial> trials,
      Function<Trial, TrialOutcome> work,
      BiConsumer<Integer, TrialOutcome> ended) {
    ExecutorService threads = Executors.newFixedThreadPool(count, TrialThreads::daemon);
    try {
      CompletionService<Map.Entry<Integer, TrialOutcome>> outcomes =
          new ExecutorCompletionService<>(threads);
      for (int i = 0; i < trials.size(); i++) {
        int position = i;
        var unused = outcomes.submit(() -> Map.entry(position, work.apply(trials.get(position))));
      }
      for (int i = 0; i < trials.size(); i++) {
        Map.Entry<Integer, TrialOutcome> outcome = outcomes.take().get();
        ended.accept(outcome.getKey(), outcome.getValue());
      }
    } catch (ExecutionException e) {
      // An outcome holds a trial's exceptions, so this is an Error, such as a lack of memory.
      throw e.getCause() instanceof Error error ? error : new AssertionError(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("the sweep was interrupted", e);
    } finally {
      threads.shutdownNow();
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "trial");
    thread.setDaemon(true);
    return thread;
  }
}
