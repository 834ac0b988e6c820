/**
 * Changes values in the text of a scheduler's files, and leaves their comments, order and layout as
 * they are. Start at {@link SchedulerFiles}. Nothing here writes to a disk.
 */
@NullMarked
package headroom.traces.config.edit;

import org.jspecify.annotations.NullMarked;
