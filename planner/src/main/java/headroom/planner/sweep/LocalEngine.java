package headroom.planner.sweep;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;

/** Runs trials on all cores of this machine. */
public final class LocalEngine implements SweepEngine {
  @Override
  public String name() {
    return "local";
  }

  @Override
  public void run(List<Trial> trials, BiConsumer<Integer, TrialOutcome> ended) {
    ExecutorService threads =
        Executors.newFixedThreadPool(
            Runtime.getRuntime().availableProcessors(), LocalEngine::daemon);
    try {
      CompletionService<Map.Entry<Integer, TrialOutcome>> outcomes =
          new ExecutorCompletionService<>(threads);
      for (int i = 0; i < trials.size(); i++) {
        int position = i;
        var unused = outcomes.submit(() -> Map.entry(position, trials.get(position).run()));
      }
      for (int i = 0; i < trials.size(); i++) {
        Map.Entry<Integer, TrialOutcome> outcome = outcomes.take().get();
        ended.accept(outcome.getKey(), outcome.getValue());
      }
    } catch (ExecutionException e) {
      // A trial keeps its exceptions, so this is an Error, such as a lack of memory.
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
