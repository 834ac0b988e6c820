package headroom.models.fair;

import headroom.engine.resources.Resources;

/** What an application lacked when it was last checked for starvation. */
final class Starvation {
  /** The time of a check. Checks that are left out, since they would find the same, move it on. */
  static final class Check {
    long timeMs;

    Check(long timeMs) {
      this.timeMs = timeMs;
    }
  }

  Resources ofFairShare;

  /** Its part of what its queue lacks of its minimum. */
  Resources ofMinShare;

  Check lastAtFairShare;
  long nextCheckMs;

  Starvation(Resources zero, long startMs) {
    ofFairShare = zero;
    ofMinShare = zero;
    lastAtFairShare = new Check(startMs);
  }

  boolean isNone() {
    return ofFairShare.isZero() && ofMinShare.isZero();
  }

  Resources total() {
    return ofFairShare.plus(ofMinShare);
  }
}
