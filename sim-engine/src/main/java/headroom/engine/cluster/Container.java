package headroom.engine.cluster;

import headroom.engine.nodes.Node;
import headroom.engine.resources.Resources;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Resources that an application holds on a node. Once it has ended, its figures never change. */
public final class Container {
  /** Stands for a time that has not come. */
  public static final long NOT_YET = -1;

  private final long number;
  private final ContainerGroup group;
  private final Node node;
  private final long allocatedMs;
  long startedMs = NOT_YET;
  long finishedMs = NOT_YET;
  Outcome outcome = Outcome.RUNNING;

  /** Its neighbours among the containers that its group holds, in order of allocation. */
  @Nullable Container older;

  @Nullable Container newer;
  private int schedulerId;
  private @Nullable Object attachment;

  Container(long number, ContainerGroup group, Node node, long allocatedMs) {
    this.number = number;
    this.group = group;
    this.node = node;
    this.allocatedMs = allocatedMs;
  }

  /** Returns its place in the order of allocation, from 0. */
  public long number() {
    return number;
  }

  public ContainerGroup group() {
    return group;
  }

  public App app() {
    return group.app;
  }

  public Request request() {
    return group.request;
  }

  public Resources size() {
    return group.size;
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

  /** Keeps the application's record of what runs in it. */
  public void attach(Object record) {
    attachment = record;
  }

  public <T> T attachment(Class<T> type) {
    return type.cast(Objects.requireNonNull(attachment));
  }

  /** Returns whether the machine that it ran on is gone, even if another has taken its name. */
  public boolean nodeHasLeft() {
    return !node.present() || node.joinedMs() > allocatedMs;
  }
}
