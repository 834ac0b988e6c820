/**
 * How the releases of Hadoop differ. {@link HadoopRelease} is the one that a scenario names, and
 * the only class that compares version numbers. The models ask it about a {@link ReleaseRule}.
 * {@link ReleaseSetting} lists the settings that some release lacks, and advice asks {@link
 * ValidSettings} before it offers one.
 */
@NullMarked
package headroom.models.release;

import org.jspecify.annotations.NullMarked;
