package headroom.engine.cluster;

import headroom.engine.events.Event;
import headroom.engine.resources.Resources;

/** Resources that an application holds on a node. Once it has ended it never changes again. */
public final class Container extends Event {
  /** Stands for a time that has not come. */
  public static final long NOT_YET = -1;

  private final long number;
  private final Lot lot;
  private final Node node;
  private final long allocatedMs;
  long startedMs = NOT_YET;
  long finishedMs = NOT_YET;
  Outcome outcome = Outcome.RUNNING;
  int task = -1;

  /** Where the {@link Register} has it. */
  int place;

  private int schedulerId;

  Container(long number, Lot lot, Node node, long allocatedMs) {
    this.number = number;
    this.lot = lot;
    this.node = node;
    this.allocatedMs = allocatedMs;
  }

  /** Returns its place in the order of allocation, from 0. */
  public long number() {
    return number;
  }

  public Lot lot() {
    return lot;
  }

  public App app() {
    return lot.app;
  }

  public Request request() {
    return lot.request;
  }

  public Resources size() {
    return lot.size;
  }

  public Node node() {
    return node;
  }

  public long allocatedMs() {
    return allocatedMs;
  }

  public long startedMs() {
    return startedMs;
  }

  public long finishedMs() {
    return finishedMs;
  }

  public Outcome outcome() {
    return outcome;
  }

  public boolean started() {
    return startedMs != NOT_YET;
  }

  public boolean ended() {
    return outcome != Outcome.RUNNING;
  }

  /** Returns the number that the scheduler knows it by. */
  public int schedulerId() {
    return schedulerId;
  }

  public void setSchedulerId(int schedulerId) {
    this.schedulerId = schedulerId;
  }

  @Override
  protected long prefetch() {
    // A lot spans two lines of the cache, so one of its numbers and one of its links are read.
    return allocatedMs + node.number() + lot.held + (lot.isMaster() ? 1 : 0);
  }

  @Override
  protected long prefetchFurther() {
    return node.free.memoryMb() + lot.stage().unfinished();
  }

  @Override
  protected long order() {
    return number;
  }

  @Override
  protected boolean isObsolete() {
    return ended();
  }
}
