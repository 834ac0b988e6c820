package headroom.engine.spec;

import headroom.engine.api.Api;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tasks of one size that become ready together.
 *
 * @param after the positions of the earlier stages that must finish first
 * @param label null where the queue's default applies
 * @param delayMs how long after its prerequisites, or after the application starts, it is ready
 */
@Api
public record StageSpec(
    String name,
    List<Integer> after,
    Size size,
    @Nullable String label,
    Durations durations,
    long delayMs) {}
