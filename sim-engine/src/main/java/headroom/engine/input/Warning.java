package headroom.engine.input;

import headroom.engine.api.Api;

/** Something in the input that Headroom ran with, but that the user should know of. */
@Api
public record Warning(Location location, String message) {
  @Override
  public String toString() {
    return location + ": " + message;
  }
}
