package headroom.engine.results;

import headroom.engine.api.Api;
import headroom.engine.cost.Bill;
import headroom.engine.waits.BoundLimit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How and when a run ended, and the limits that held work back in it.
 *
 * @param cpu null without contention
 */
public record RunEnd(
    Ending ending,
    long endMs,
    long containers,
    int peakAllocationsPerSecond,
    List<BoundLimit> limits,
    @Nullable CpuBasis cpu,
    Bill bill) {
  /** Why a run ended. */
  @Api
  public enum Ending {
    /** Every application finished, failed or was rejected. */
    COMPLETE,
    /** It reached {@code until} with work left. */
    CUT_OFF,
    /** Nothing could move any more. */
    STALLED
  }
}
