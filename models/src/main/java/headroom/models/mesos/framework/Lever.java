package headroom.models.mesos.framework;

import headroom.models.mesos.config.ConfKey;
import java.util.List;

/**
 * A property of a framework that bears on someone's wait.
 *
 * @param effect a sentence on what it does now
 * @param betterValues values that may help, the smallest change first
 */
public record Lever(ConfKey key, String effect, List<String> betterValues) {}
