/**
 * Mesos: an allocator offers agents to frameworks, which launch work or decline. Start at {@link
 * MesosScheduler}, which fixes the order within a millisecond. The packages below it hold the
 * allocator, the frameworks, the meaning of the settings, and the causes of waiting.
 */
@NullMarked
package headroom.models.mesos;

import org.jspecify.annotations.NullMarked;
