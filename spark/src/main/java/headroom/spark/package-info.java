/**
 * Sweeps under {@code spark-submit}. {@link SparkMain} runs the usual command line on a {@link
 * Mirror} of the Hadoop paths that it names. {@link SparkEngine} makes each trial a job of one
 * {@link TrialTask}.
 *
 * <p>A task changes nothing outside its executor, so Spark may repeat it at will. Only Spark's Java
 * API is used, so that one jar suits every Scala version.
 */
@NullMarked
package headroom.spark;

import org.jspecify.annotations.NullMarked;
