package headroom.engine.cluster;

/** What an application's containers held, from allocation to end, and how much of it was wasted. */
public final class Usage {
  private long containers;
  private double allocatedMbMs;
  private double requestedMbMs;
  private double allocatedVcoreUnitMs;
  private double requestedMilliVcoreMs;
  private long preempted;
  private double preemptedMbMs;
  private long lost;
  private double lostMbMs;
  private double killedMbMs;
  double contentionMs;
  double contentionTaskMs;

  /** Adds containers of one group, which were held for that long together. */
  void add(ContainerGroup group, int count, long heldMs) {
    Request request = group.request;
    containers += group.insideExecutors ? 0 : count;
    allocatedMbMs += request.size().memoryMb() * (double) heldMs;
    requestedMbMs += request.requested().memoryMb() * (double) heldMs;
    allocatedVcoreUnitMs += request.size().vcores() * (double) heldMs;
    requestedMilliVcoreMs += request.requested().milliVcores() * (double) heldMs;
  }

  /** Notes the waste of a container that has not ended as planned. */
  void addWaste(Container container) {
    double mbMs =
        container.size().memoryMb() * (double) (container.finishedMs - container.allocatedMs());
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

  public double allocatedMbMs() {
    return allocatedMbMs;
  }

  /** Returns the same for the sizes in the workload; the difference is lost to rounding. */
  public double requestedMbMs() {
    return requestedMbMs;
  }

  /** Returns allocated vcores times milliseconds, in the units of the run's resource types. */
  public double allocatedVcoreUnitMs() {
    return allocatedVcoreUnitMs;
  }

  public double requestedMilliVcoreMs() {
    return requestedMilliVcoreMs;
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

  /** Returns the work that was killed with or by a master, or with a failed application. */
  public double killedMbMs() {
    return killedMbMs;
  }

  /**
   * Returns the application's time that was lost for want of cores: the mean of its running tasks'.
   */
  public double contentionMs() {
    return contentionMs;
  }

  /** Returns the time that its tasks lost for want of cores, added up. */
  public double contentionTaskMs() {
    return contentionTaskMs;
  }
}
