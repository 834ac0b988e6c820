package headroom.models.fair.config;

import headroom.engine.resources.Resources;

/**
 * All that applies to one queue, with defaults and inheritance worked in.
 *
 * @param declared false for a queue that a submission creates
 * @param reservable whether it is a plan of the reservation system
 * @param largestContainer {@link Long#MAX_VALUE} in each type that is not bounded
 */
public record QueueSettings(
    String path,
    boolean declared,
    boolean reservable,
    Policy policy,
    float weight,
    Resources minimum,
    LimitSetting<Amount> maximum,
    Resources largestContainer,
    LimitSetting<Integer> maxRunningApps,
    LimitSetting<Float> maxAmShare,
    QueuePreemption preemption) {
  public QueueSettings withPolicy(Policy other) {
    return new QueueSettings(
        path,
        declared,
        reservable,
        other,
        weight,
        minimum,
        maximum,
        largestContainer,
        maxRunningApps,
        maxAmShare,
        preemption);
  }
}
