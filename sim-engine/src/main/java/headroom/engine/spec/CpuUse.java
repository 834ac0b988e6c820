package headroom.engine.spec;

import headroom.engine.api.Api;
import org.jspecify.annotations.Nullable;

/**
 * How the tasks of a stage use cores.
 *
 * @param share the part of its time, from 0 to 1, in which each thread computes; null if unknown
 * @param threads of each task, or {@link #ONE_PER_VCORE}
 */
@Api
public record CpuUse(@Nullable Double share, int threads) {
  public static final int ONE_PER_VCORE = 0;
  public static final CpuUse UNKNOWN = new CpuUse(null, ONE_PER_VCORE);

  /** Returns the use of tasks that computed for so long in all, to three decimals. */
  public static CpuUse measured(double cpuMs, double durationMs, int threads) {
    double share = Math.min(1, cpuMs / Math.max(1, threads * durationMs));
    return new CpuUse(Math.rint(1000 * Math.max(0, share)) / 1000, threads);
  }
}
