package headroom.reports.tables;

import headroom.engine.cluster.Container;
import headroom.engine.cluster.Outcome;
import headroom.engine.cluster.Request;
import headroom.engine.spec.AppSpec;

/**
 * Containers on their way to the writer's thread, copied into arrays. Reading the containers
 * themselves would make the two cores fight over the memory of nodes and applications.
 */
final class ContainerBatch {
  static final int CAPACITY = 1 << 12;

  private static final Outcome[] OUTCOMES = Outcome.values();

  private final long[] numbers = new long[CAPACITY];
  private final long[] allocatedMs = new long[CAPACITY];
  private final long[] startedMs = new long[CAPACITY];
  private final long[] finishedMs = new long[CAPACITY];
  private final int[] appNumbers = new int[CAPACITY];
  private final int[] nodeNumbers = new int[CAPACITY];
  private final byte[] outcomes = new byte[CAPACITY];
  private final AppSpec[] apps = new AppSpec[CAPACITY];
  private final Request[] requests = new Request[CAPACITY];
  private final String[] nodeNames = new String[CAPACITY];
  private int size;

  void add(Container container) {
    int row = size++;
    numbers[row] = container.number();
    allocatedMs[row] = container.allocatedMs();
    startedMs[row] = container.startedMs();
    finishedMs[row] = container.finishedMs();
    appNumbers[row] = container.app().number();
    nodeNumbers[row] = container.node().number();
    outcomes[row] = (byte) container.outcome().ordinal();
    apps[row] = container.app().spec();
    requests[row] = container.request();
    nodeNames[row] = container.node().name();
  }

  int size() {
    return size;
  }

  long number(int row) {
    return numbers[row];
  }

  long allocatedMs(int row) {
    return allocatedMs[row];
  }

  long startedMs(int row) {
    return startedMs[row];
  }

  long finishedMs(int row) {
    return finishedMs[row];
  }

  int appNumber(int row) {
    return appNumbers[row];
  }

  String appId(int row) {
    return apps[row].id();
  }

  int nodeNumber(int row) {
    return nodeNumbers[row];
  }

  String nodeName(int row) {
    return nodeNames[row];
  }

  Outcome outcome(int row) {
    return OUTCOMES[outcomes[row]];
  }

  Request request(int row) {
    return requests[row];
  }
}
