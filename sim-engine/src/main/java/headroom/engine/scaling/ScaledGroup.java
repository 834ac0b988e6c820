package headroom.engine.scaling;

/**
 * A node group, and the bounds that a policy keeps it in.
 *
 * @param mostKey the key of {@code --set} that changes {@code most}; empty if there is none
 */
public record ScaledGroup(String name, int least, int most, String mostKey) {}
