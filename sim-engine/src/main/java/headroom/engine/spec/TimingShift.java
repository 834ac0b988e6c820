package headroom.engine.spec;

import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import java.util.SplittableRandom;

/**
 * A seeded disturbance of what differs between two real runs of one timetable: when nodes
 * heartbeat, and the second in which an application is submitted or a process has started.
 *
 * @param number 0 for the exact run, which nothing disturbs
 */
public record TimingShift(int number) {
  /** The key of a scenario that selects one. */
  public static final String OPTION = "timing-shift";

  public static final TimingShift NONE = new TimingShift(0);

  public static TimingShift of(Settings options) {
    Setting number = options.find(OPTION).orElse(null);
    if (number != null && number.asInt() < 0) {
      throw number.invalid("is negative", "use 0 for the exact run, or 1, 2 and so on for a shift");
    }
    return number == null ? NONE : new TimingShift(number.asInt());
  }

  public boolean isNone() {
    return number == 0;
  }

  /**
   * Returns the random numbers of a node or an application. They depend on nothing else, so all
   * variants of a comparison are disturbed alike.
   */
  public SplittableRandom random(long subject) {
    return new SplittableRandom(new SplittableRandom(number).nextLong() + subject);
  }

  /** Returns the seed that takes the place of one of the scenario's. */
  public long seed(long exactSeed) {
    return isNone() ? exactSeed : random(exactSeed).nextLong();
  }
}
