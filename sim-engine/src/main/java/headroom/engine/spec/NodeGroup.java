package headroom.engine.spec;

import headroom.engine.input.Location;

/**
 * Identical nodes, named {@code NAME-0}, {@code NAME-1} and so on.
 *
 * @param label empty for none
 * @param leaveMs {@link Scenario#NEVER} if they stay
 */
public record NodeGroup(
    String name,
    int count,
    Size size,
    String label,
    long joinMs,
    long leaveMs,
    Location location) {}
