package headroom.engine.results;

import org.jspecify.annotations.Nullable;

/**
 * What the applications before it, and its deadline, meant for an application.
 *
 * @param heldMs how long after its own {@code submit_ms} it was still waiting for them
 * @param heldBy the id of the one that ended last or that kept it from running; empty if none did
 * @param deadlineMs null for none
 */
public record PipelineStep(long heldMs, String heldBy, @Nullable Long deadlineMs) {
  public static final PipelineStep NONE = new PipelineStep(0, "", null);

  private static final String COMES_AFTER = "it comes after '";

  /** Returns the diagnostics of an application that {@link #heldBy} kept from running. */
  public String reasonNotToRun() {
    return COMES_AFTER + heldBy + "', which did not finish";
  }

  public static boolean isReasonNotToRun(String diagnostics) {
    return diagnostics.startsWith(COMES_AFTER);
  }
}
