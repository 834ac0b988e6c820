package headroom.engine.results;

/** The offers since the last sample: those on which something was launched, and the others. */
public record OfferCounts(long timeMs, long used, long declined) {}
