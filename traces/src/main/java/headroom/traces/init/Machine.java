package headroom.traces.init;

import headroom.engine.spec.Size;

/** What makes two nodes alike. The label is empty for none. */
record Machine(Size size, String label) {}
