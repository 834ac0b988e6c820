/**
 * What an application decides for itself: how many containers it wants, and which task runs in
 * which. Start at {@link AppModel}. {@link ContainerPerTask} is the simplest model, and the
 * packages below have those of Spark, MapReduce and Tez.
 *
 * <p>Nothing here knows YARN or Mesos. Each of them implements {@link AppContext}, and decides when
 * a model hears of what has happened.
 */
@NullMarked
package headroom.models.apps;

import org.jspecify.annotations.NullMarked;
