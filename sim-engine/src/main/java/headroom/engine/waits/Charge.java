package headroom.engine.waits;

/** Time that an application waited for one reason. */
public record Charge(Blame blame, long unmetMs) {}
