package headroom.models.mesos.allocator;

import java.util.Arrays;

/**
 * One framework's decline filters: a hash table by agent, with its rows packed into one array.
 * Nearly every offer leaves a filter, so objects would spend most of a run waiting for memory.
 */
final class Filters {
  /** What {@link #coveredUntilMs} returns for a candidate that no filter covers. */
  static final long NOT_COVERED = -1;

  /** Those of a suppressed framework, to which nothing is added. */
  static final Filters NONE = new Filters();

  private static final long LONGEST_REFUSAL_MS = 365 * 86_400_000L;
  private static final int NO_ROW = -1;
  // The fields of a row.
  private static final int NEXT = 0;
  private static final int AGENT = 1;
  private static final int END_MS = 2;
  private static final int REFUSED = 3;

  private int[] firstRows = {NO_ROW};
  private long[] rows = {};
  private int rowLength = REFUSED;
  private int usedLength;

  /** Returns the first time at which a filter that is set now no longer applies. */
  static long endMs(long nowMs, long refuseMs, long intervalMs) {
    long endMs = nowMs + Math.max(Math.min(refuseMs, LONGEST_REFUSAL_MS), intervalMs);
    // It always applies to the first periodic round after now, which is at most an interval away.
    return endMs == nowMs + intervalMs && nowMs % intervalMs == 0 ? endMs + 1 : endMs;
  }

  /**
   * Returns until when one of the filters on an agent covers a candidate. They are never summed.
   */
  long coveredUntilMs(int agent, ResourceSet candidate, long nowMs) {
    long untilMs = NOT_COVERED;
    if (usedLength == 0) {
      return untilMs;
    }
    for (int row = firstRows[bucket(agent)]; row != NO_ROW; row = (int) rows[row + NEXT]) {
      if (rows[row + AGENT] == agent
          && rows[row + END_MS] > nowMs
          && candidate.fitsIn(rows, row + REFUSED)) {
        untilMs = Math.max(untilMs, rows[row + END_MS]);
      }
    }
    return untilMs;
  }

  /** Adds a filter, if it can in the row of one that has ended. */
  void add(int agent, ResourceSet refused, long nowMs, long endMs) {
    if (REFUSED + refused.packedLength() > rowLength) {
      rebuild(REFUSED + refused.packedLength(), nowMs);
    }
    int row = firstRows[bucket(agent)];
    while (row != NO_ROW && rows[row + END_MS] > nowMs) {
      row = (int) rows[row + NEXT];
    }
    if (row == NO_ROW) {
      if (usedLength == rows.length) {
        rebuild(rowLength, nowMs);
      }
      row = usedLength;
      append(agent);
    }
    rows[row + AGENT] = agent;
    rows[row + END_MS] = endMs;
    refused.pack(rows, row + REFUSED);
  }

  void clear() {
    if (usedLength > 0) {
      Arrays.fill(firstRows, NO_ROW);
      usedLength = 0;
    }
  }

  /** Moves the filters that still apply into a table with room for as many again. */
  private void rebuild(int newRowLength, long nowMs) {
    long[] oldRows = rows;
    int oldRowLength = rowLength;
    int oldUsedLength = usedLength;
    int live = 0;
    for (int row = 0; row < oldUsedLength; row += oldRowLength) {
      live += oldRows[row + END_MS] > nowMs ? 1 : 0;
    }
    firstRows = new int[Integer.highestOneBit(Math.max(4, 4 * live - 1))];
    Arrays.fill(firstRows, NO_ROW);
    rows = new long[firstRows.length * newRowLength];
    rowLength = newRowLength;
    usedLength = 0;
    for (int row = 0; row < oldUsedLength; row += oldRowLength) {
      if (oldRows[row + END_MS] > nowMs) {
        System.arraycopy(oldRows, row, rows, usedLength, oldRowLength);
        append((int) oldRows[row + AGENT]);
      }
    }
  }

  private void append(int agent) {
    rows[usedLength + NEXT] = firstRows[bucket(agent)];
    firstRows[bucket(agent)] = usedLength;
    usedLength += rowLength;
  }

  private int bucket(int agent) {
    return agent & (firstRows.length - 1);
  }
}
