/** Readers of the public research traces: SWIM, the Standard Workload Format and Alibaba's. */
@NullMarked
package headroom.traces.importers.archives;

import org.jspecify.annotations.NullMarked;
