package headroom.traces.scenario;

import headroom.engine.spec.Size;

/** A type of node that could be bought, and what one costs. */
public record NodeShape(String name, Size size, double pricePerHour) {}
