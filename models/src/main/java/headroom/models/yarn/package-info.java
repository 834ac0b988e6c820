/**
 * What YARN's schedulers share: the order of heartbeats, application masters, and the checks of a
 * request. Start at {@link ResourceManager}; a scheduler implements {@link YarnScheduler} and
 * {@link YarnApp}.
 */
@NullMarked
package headroom.models.yarn;

import org.jspecify.annotations.NullMarked;
