package headroom.models.calculator;

/** Division and rounding of one resource type, with Hadoop's casts. */
public final class Arithmetic {
  private Arithmetic() {}

  /** Returns {@code a / b} in float precision, where 0 over 0 is 0. */
  public static float quotient(long a, long b) {
    return a == 0 && b == 0 ? 0 : (float) a / (float) b;
  }

  /** Rounds up to a multiple of the step, unless that is 0. */
  public static long roundUp(long value, long step) {
    return step == 0 ? value : roundDown(value + step - 1, step);
  }

  /** Rounds towards 0, to a multiple of the step, unless that is 0. */
  public static long roundDown(long value, long step) {
    if (value >= 0 && Long.bitCount(step) == 1) {
      return value & -step; // Steps are nearly always powers of two, and dividing is slow.
    }
    return step == 0 ? value : value / step * step;
  }

  /** Divides and rounds up; 0 if the divisor is 0. */
 public static long ceilDiv(long value, long divisor) {
    return divisor == 0 ? 0 : (value + divisor - 1) / divisor;
  }

  /** Does the same in float precision. */
 public static long ceilDiv(long value, float divisor) {
    return divisor == 0 ? 0 : (long) Math.ceil((float) value / divisor);
  }
}
