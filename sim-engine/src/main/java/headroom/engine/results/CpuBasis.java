package headroom.engine.results;

import headroom.engine.work.Cgroups;

/**
 * What the sharing of cores in a run rests on.
 *
 * @param assumedCpu the scenario's factor on assumed CPU use
 * @param meanAssumedShare the part of their time for which threads without a figure were taken to
 *     compute; 0 if there were none
 * @param restsOnAssumedUse whether speeds changed on a node where some task's use was assumed
 * @param recordedWork whether tasks ran whose durations hold a real cluster's contention, beyond a
 *     known cap
 */
public record CpuBasis(
    Cgroups.Mode cgroups,
    double assumedCpu,
    double meanAssumedShare,
    boolean restsOnAssumedUse,
    boolean recordedWork) {}
