package headroom.conformance.live;

import headroom.conformance.referee.input.Job;
import headroom.conformance.referee.input.Setup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;

/** Plays a scenario on a live cluster, and keeps the files that an operator would have. */
final class Recording {
  static final String LOG = "resourcemanager.log";
  static final String APPS = "apps.json";
  static final String NODES = "nodes.json";

  private static final long PATIENCE_MINUTES = 20;

  private Recording() {}

  static void make(Path scenario, boolean asynchronous, Path out)
      throws IOException, InterruptedException {
    Setup setup = Setup.read(scenario);
    Path scratch = Files.createTempDirectory("headroom-live");
    try (var cluster = new LiveCluster(setup, asynchronous, out.resolve(LOG), scratch)) {
      play(cluster, Job.readAll(setup.workload()), scratch);
      TimeUnit.SECONDS.sleep(2); // The last summary is logged after the attempt has ended.
      cluster.dump("apps", out.resolve(APPS));
      cluster.dump("nodes", out.resolve(NODES));
    } catch (YarnException | ExecutionException | TimeoutException e) {
      throw new IOException("the live run failed; see " + out.resolve(LOG), e);
    } finally {
      FileUtil.fullyDelete(scratch.toFile());
    }
  }

  private static void play(LiveCluster cluster, List<Job> jobs, Path scratch)
      throws IOException, InterruptedException, ExecutionException, TimeoutException {
    ExecutorService masters = Executors.newCachedThreadPool();
    try {
      List<Future<Job>> running = new ArrayList<>();
      long startNanos = System.nanoTime();
      for (Job job : jobs) {
        TimeUnit.NANOSECONDS.sleep(
            startNanos + TimeUnit.MILLISECONDS.toNanos(job.submitMs()) - System.nanoTime());
        var sleeper = new SleepJob(cluster.resourceManager(), job, scratch);
        RMApp app = sleeper.submit();
        running.add(
            masters.submit(
                () -> {
                  sleeper.run(app);
                  return job;
                }));
      }
      for (Future<Job> job : running) {
        job.get(PATIENCE_MINUTES, TimeUnit.MINUTES);
      }
    } finally {
      masters.shutdownNow();
    }
  }
}
