package headroom.engine.work;

import headroom.engine.spec.CpuUse;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;

/**
 * The CPU that each task of a stage uses when it takes the time that the workload gives it.
 *
 * @param share the part of that time for which each thread computes
 * @param microCores the cores that it uses, rounded down so that what just fits adds up to no more
 * @param assumed whether the workload has no figure for it
 * @param recorded whether that time was measured on a real cluster, and so holds its contention
 */
record CpuDemand(double threads, double share, long microCores, boolean assumed, boolean recorded) {
  static final double MICRO = 1e6;

  /**
   * Without a figure a task is taken at its word, except that a recorded one uses at most its
   * memory's share of the cores: then no packing of the recorded nodes slows it again.
   */
  static CpuDemand of(
      StageSpec stage, boolean recorded, double recordedCoresPerMb, double assumedCpu) {
    CpuUse use = stage.cpu();
    double threads =
        use.threads() == CpuUse.ONE_PER_VCORE
            ? (double) stage.size().milliVcores() / Size.MILLI
            : use.threads();
    Double given = use.share();
    double share = given == null ? assumedCpu : given;
    if (given == null && recorded && threads > 0 && Double.isFinite(recordedCoresPerMb)) {
      share *= Math.min(1, (double) stage.size().memoryMb() * recordedCoresPerMb / threads);
    }
    share = Math.min(1, share);
    long microCores = (long) (threads * share * MICRO);
    return new CpuDemand(threads, share, microCores, given == null, recorded);
  }
}
