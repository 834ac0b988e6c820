/**
 * Reads the vendors' autoscaling policies as they are. Start at {@link PolicyFile}, which tells the
 * formats apart. Each reader takes its values from a {@link PolicyBlock}, which applies overrides.
 */
@NullMarked
package headroom.traces.policy;

import org.jspecify.annotations.NullMarked;
