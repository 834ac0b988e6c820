package headroom.engine.scaling;

/** What a vendor's policy file says. */
public sealed interface ScalingPolicy permits DataprocPolicy, EmrRules, ManagedLimits {}
