package headroom.engine.input;

import headroom.engine.api.Api;

/** Something in the input that Headroom ran with, but that the user should know of. */
@Api
public record Warning(Location location, String message) {
  private static final String ASSUMED = "assumed: ";
  private static final String BEYOND_HISTORY = "the history cannot tell: ";

  /** Returns one which names a choice that no source settles. */
  public static Warning assumption(Location location, String message) {
    return new Warning(location, ASSUMED + message);
  }

  /** Returns whether it says that a vendor's algorithm was replaced by a guess. */
  public boolean isStandIn() {
    return message.startsWith(ASSUMED) && message.contains(" is a stand-in, ");
  }

  /** Returns one which says that a forecast rests on more than was recorded. */
  public static Warning beyondHistory(Location location, String message) {
    return new Warning(location, BEYOND_HISTORY + message);
  }

  public boolean isAssumption() {
    return message.startsWith(ASSUMED);
  }

  public boolean isBeyondHistory() {
    return message.startsWith(BEYOND_HISTORY);
  }

  @Override
  public String toString() {
    return location + ": " + message;
  }
}
