package headroom.engine.input;

import headroom.engine.api.Api;

/** A mistake in the user's input: where it is, what is wrong, and how to mend it. */
@Api
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Location location;
  private final String problem;
  private final String remedy;

  public InputException(Location location, String problem, String remedy) {
    super(location.asRead() + ": " + problem + "\n  fix: " + remedy);
    // Only a change in the file that was read gets the user past the mistake.
    this.location = location.asRead();
    this.problem = problem;
    this.remedy = remedy;
  }

  public Location location() {
    return location;
  }

  public String problem() {
    return problem;
  }

  public String remedy() {
    return remedy;
  }
}
