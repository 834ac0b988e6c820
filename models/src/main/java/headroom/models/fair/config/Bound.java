package headroom.models.fair.config;

import headroom.engine.waits.Source;

/** The value of a limit, and the setting that it comes from. */
public record Bound<T>(T value, Source source) {}
