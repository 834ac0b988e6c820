package headroom.engine.spec;

import headroom.engine.input.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the vendor takes back a group's nodes. Each is replaced.
 *
 * @param meanLifetimeMs of exponential lifetimes; {@link Scenario#NEVER} for no random losses
 * @param longestLifetimeMs {@link Scenario#NEVER} if there is no such limit
 * @param noticeMs null for the vendor's usual one
 * @param startupMs of a replacement; null for that of the group's autoscaling, or the usual one
 */
public record SpotSpec(
    long meanLifetimeMs,
    long longestLifetimeMs,
    @Nullable Long noticeMs,
    @Nullable Long startupMs,
    List<Loss> losses,
    Location location) {
  /**
   * Many nodes that are lost at once.
   *
   * @param everyMs {@link Scenario#NEVER} if it happens once
   * @param share of the running nodes, of which no more than {@code count} are lost
   */
  public record Loss(long atMs, long everyMs, double share, int count) {}

  /** Returns whether the seed decides when nodes are lost, or which. */
  public boolean dependsOnSeed() {
    return meanLifetimeMs != Scenario.NEVER
        || losses.stream().anyMatch(loss -> loss.share < 1 || loss.count < Integer.MAX_VALUE);
  }
}
