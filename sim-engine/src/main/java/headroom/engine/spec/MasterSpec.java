package headroom.engine.spec;

import headroom.engine.api.Api;
import org.jspecify.annotations.Nullable;

/**
 * An application master.
 *
 * @param label null where the queue's default applies
 * @param minDurationMs how long it stays even without tasks
 */
@Api
public record MasterSpec(Size size, @Nullable String label, long minDurationMs) {}
