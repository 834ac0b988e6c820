package headroom.models.yarn;

/** Hadoop would refuse a submission or a request. The message becomes the diagnostics. */
public final class Refusal extends Exception {
  private static final long serialVersionUID = 1;

  public Refusal(String reason) {
    super(reason, null, false, false);
  }
}
