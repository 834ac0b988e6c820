package headroom.engine.spec;

import headroom.engine.api.Api;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tasks of one size that become ready together.
 *
 * @param after the positions of the earlier stages that must finish first
 * @param label null where the queue's default applies
 * @param delayMs how long after its prerequisites, or after the application starts, it is ready
 */
@Api
public record StageSpec(
    String name,
    List<Integer> after,
    Size size,
    @Nullable String label,
    Durations durations,
    long delayMs,
    CpuUse cpu,
    SparkStage spark) {

  /** Makes a stage of which only the sizes and times are known. */
  public StageSpec(
      String name,
      List<Integer> after,
      Size size,
      @Nullable String label,
      Durations durations,
      long delayMs) {
    this(name, after, size, label, durations, delayMs, CpuUse.UNKNOWN, SparkStage.DEFAULT);
  }

  public StageSpec withRequest(Size newSize, @Nullable String newLabel) {
    return new StageSpec(name, after, newSize, newLabel, durations, delayMs, cpu, spark);
  }

  public StageSpec withTimes(Durations newDurations, long newDelayMs) {
    return new StageSpec(name, after, size, label, newDurations, newDelayMs, cpu, spark);
  }

  public StageSpec withCpu(CpuUse newCpu) {
    return new StageSpec(name, after, size, label, durations, delayMs, newCpu, spark);
  }

  public StageSpec withSpark(SparkStage newSpark) {
    return new StageSpec(name, after, size, label, durations, delayMs, cpu, newSpark);
  }
}
