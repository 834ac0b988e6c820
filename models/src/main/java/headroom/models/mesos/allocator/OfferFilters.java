package headroom.models.mesos.allocator;

import java.util.Arrays;
import java.util.function.LongPredicate;

/**
 * The decline filters on one agent, as rows of one array, in order of their frameworks' keys.
 * Nearly every offer leaves a filter, so objects would spend most of a run waiting for memory.
 */
final class OfferFilters {
  /** What {@link #coveredUntilMs} returns for a candidate that no filter covers. */
  static final long NOT_COVERED = -1;

  private static final long LONGEST_REFUSAL_MS = 365 * 86_400_000L;
  private static final int SPARE_ROWS = 4;

  // The fields of a row.
  private static final int KEY = 0;
  private static final int END_MS = 1;
  private static final int REFUSED = 2;

  private final int rowLength;
  private long[] rows = {};
  private int count;

  /** Takes the packed length of the agent's resource sets. */
  OfferFilters(int packedLength) {
    rowLength = REFUSED + packedLength;
  }

  /** Returns the first time at which a filter that is set now no longer applies. */
  static long endMs(long nowMs, long refuseMs, long intervalMs) {
    long endMs = nowMs + Math.max(Math.min(refuseMs, LONGEST_REFUSAL_MS), intervalMs);
    // It always applies to the first periodic round after now, which is at most an interval away.
    return endMs == nowMs + intervalMs && nowMs % intervalMs == 0 ? endMs + 1 : endMs;
  }

  /** Returns until when one of a framework's filters covers a candidate. They are never summed. */
  long coveredUntilMs(long key, AgentResources candidate, long nowMs) {
    long untilMs = NOT_COVERED;
    int end = count * rowLength;
    for (int row = firstRow(key); row < end && rows[row + KEY] == key; row += rowLength) {
      if (rows[row + END_MS] > nowMs && candidate.fitsIn(rows, row + REFUSED)) {
        untilMs = Math.max(untilMs, rows[row + END_MS]);
      }
    }
    return untilMs;
  }

  /** Adds a filter, and drops those that have ended. To make room, it drops unused keys' too. */
  void add(long key, AgentResources refused, long nowMs, long endMs, LongPredicate isInUse) {
    dropEnded(nowMs);
    if (count * rowLength == rows.length) {
      makeRoom(isInUse);
    }
    int row = firstRow(key);
    System.arraycopy(rows, row, rows, row + rowLength, count++ * rowLength - row);
    rows[row + KEY] = key;
    rows[row + END_MS] = endMs;
    refused.pack(rows, row + REFUSED);
  }

  void clear() {
    count = 0;
  }

  /** Returns the number of rows, some of which may no longer apply. */
  int size() {
    return count;
  }

  private void dropEnded(long nowMs) {
    for (int row = (count - 1) * rowLength; row >= 0; row -= rowLength) {
      if (rows[row + END_MS] <= nowMs) {
        System.arraycopy(rows, row + rowLength, rows, row, --count * rowLength - row);
      }
    }
  }

  private void makeRoom(LongPredicate isInUse) {
    int end = count * rowLength;
    count = 0;
    for (int row = 0; row < end; row += rowLength) {
      if (isInUse.test(rows[row + KEY])) {
        System.arraycopy(rows, row, rows, count++ * rowLength, rowLength);
      }
    }
    int roomyLength = (2 * count + SPARE_ROWS) * rowLength;
    if (rows.length < roomyLength) {
      rows = Arrays.copyOf(rows, roomyLength);
    }
  }

  /** Returns where the first row with at least that key begins. */
  private int firstRow(long key) {
    int low = 0;
    int high = count;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (rows[middle * rowLength + KEY] < key) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low * rowLength;
  }
}
