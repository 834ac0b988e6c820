package headroom.engine.spec;

import headroom.engine.input.Location;

/** Resources of a plan queue that are set aside for a time, for the applications that name it. */
public record ReservationSpec(
    String id, String queue, Size size, long startMs, long endMs, Location location) {}
