/**
 * Readers of the public research traces: SWIM, the Standard Workload Format, Alibaba's and
 * Google's.
 */
@NullMarked
package headroom.traces.importers.archives;

import org.jspecify.annotations.NullMarked;
