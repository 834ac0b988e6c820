package headroom.traces.importers.spark;

import headroom.engine.conf.ConfKey;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.traces.importers.Apps;
import headroom.traces.importers.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * Maps an application whose tasks cannot be replayed to a master that stays as long as the driver
 * did, and a stage for each wave of executors of one size. Every executor keeps its own length.
 */
final class ExecutorWaves {
  /** Executors that are added within this time of the first of a wave belong to it. */
  private static final long WAVE_MS = 10_000;

  private static final int MOST_WAVES = 500;

  private record Wave(LoggedExecutor first, Size size, List<Long> lengthsMs) {}

  private final Trace trace;
  private final List<StageSpec> stages = new ArrayList<>();

  /** How long the masters of the attempts so far have stayed, without their waits. */
  private long elapsedMs;

  ExecutorWaves(Trace trace) {
    this.trace = trace;
  }

  List<StageSpec> stages() {
    return stages;
  }

  long elapsedMs() {
    return elapsedMs;
  }

  /** Adds the executors of an attempt, which runs after those before it. */
  void add(SparkLogAttempt attempt, SparkContainerSizes sizes) {
    long startMs = new SparkStartUp(attempt, sizes).recordedStartMs();
    List<Wave> waves = waves(attempt, sizes);
    // Until it had an executor, the application could do nothing but wait.
    long blockedMs = waves.isEmpty() ? 0 : waitedMs(waves.get(0).first(), attempt);
    if (blockedMs > 0) {
      trace.assume(
          "applications whose executors came over 30 s late had been waiting for room; they get them after 5 s");
    }
    for (Wave wave : waves) {
      long delayMs = Math.min(wave.first().addedMs, attempt.endMs()) - startMs - blockedMs;
      stages.add(
          new StageSpec(
              "executors-" + (stages.size() + 1),
              List.of(),
              wave.size(),
              attempt.conf().executorLabel(),
              Apps.durations(wave.lengthsMs(), Long::longValue),
              elapsedMs + Math.max(0, delayMs)));
    }
    elapsedMs += Math.max(0, attempt.endMs() - startMs - blockedMs);
  }

  private static long waitedMs(LoggedExecutor executor, SparkLogAttempt attempt) {
    boolean askedAtStart = !isDynamic(attempt) && executor.profile == 0;
    long askedMs =
        Math.min(executor.requestedMs, askedAtStart ? attempt.driverReadyMs() : executor.addedMs);
    long tookMs = Math.max(0, executor.addedMs - Math.max(askedMs, attempt.driverReadyMs()));
    return tookMs - SparkStartUp.withoutWaitMs(tookMs);
  }

  private static boolean isDynamic(SparkLogAttempt attempt) {
    return attempt.conf().isOn(ConfKey.DYNAMIC.property());
  }

  private static List<Wave> waves(SparkLogAttempt attempt, SparkContainerSizes sizes) {
    long waveMs = Math.max(WAVE_MS, (attempt.endMs() - attempt.startMs) / MOST_WAVES);
    // A fixed set is asked for at once, however slowly it comes; later executors replace lost ones.
    LongStream removalsMs =
        attempt.executors.values().stream().mapToLong(executor -> executor.removedMs);
    long oneWaveUntilMs = isDynamic(attempt) ? 0 : removalsMs.min().orElse(0);
    List<Wave> waves = new ArrayList<>();
    Map<Size, Wave> latest = new HashMap<>();
    for (LoggedExecutor executor : attempt.executors.values()) {
      Size size = sizes.executor(executor);
      Wave wave = latest.get(size);
      if (wave == null
          || executor.addedMs > Math.max(oneWaveUntilMs, wave.first().addedMs + waveMs)) {
        wave = new Wave(executor, size, new ArrayList<>());
        waves.add(wave);
        latest.put(size, wave);
      }
      wave.lengthsMs().add(executor.lengthMs(attempt.endMs()));
    }
    return waves;
  }
}
