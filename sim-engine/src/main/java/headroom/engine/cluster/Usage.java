package headroom.engine.cluster;

/** What an application's containers held, from allocation to end, and how much of it was wasted. */
public final class Usage {
  private long containers;
  private double bookedMbMs;
  private double writtenMbMs;
  private double bookedVcoreUnitMs;
  private double writtenMilliVcoreMs;
  private long preempted;
  private double preemptedMbMs;
  private long lost;
  private double lostMbMs;
  private double killedMbMs;

  void add(Container container, long endMs) {
    double heldMs = (double) (endMs - container.allocatedMs());
    double mbMs = container.size().memoryMb() * heldMs;
    containers++;
    bookedMbMs += mbMs;
    writtenMbMs += container.request().written().memoryMb() * heldMs;
    bookedVcoreUnitMs += container.size().vcores() * heldMs;
    writtenMilliVcoreMs += container.request().written().milliVcores() * heldMs;
    if (container.outcome == Outcome.PREEMPTED) {
      preempted++;
      preemptedMbMs += mbMs;
    } else if (container.outcome == Outcome.LOST) {
      lost++;
      lostMbMs += mbMs;
    } else if (container.outcome == Outcome.KILLED) {
      killedMbMs += mbMs;
    }
  }

  public long containers() {
    return containers;
  }

  public double bookedMbMs() {
    return bookedMbMs;
  }

  /** Returns the same for the sizes in the workload; the difference is lost to rounding. */
  public double writtenMbMs() {
    return writtenMbMs;
  }

  /** Returns booked vcores times milliseconds, in the units of the run's resource types. */
  public double bookedVcoreUnitMs() {
    return bookedVcoreUnitMs;
  }

  public double writtenMilliVcoreMs() {
    return writtenMilliVcoreMs;
  }

  public long preempted() {
    return preempted;
  }

  public double preemptedMbMs() {
    return preemptedMbMs;
  }

  /** Returns the number of containers whose node left. */
  public long lost() {
    return lost;
  }

  public double lostMbMs() {
    return lostMbMs;
  }

  /** Returns the work that went down with a master or a failed application. */
  public double killedMbMs() {
    return killedMbMs;
  }
}
