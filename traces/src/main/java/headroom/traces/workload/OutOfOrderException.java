package headroom.traces.workload;

import headroom.engine.input.Location;

/**
 * A workload that was being streamed is not in order. Start again with {@link WorkloadFile#sorted}.
 */
public final class OutOfOrderException extends RuntimeException {
  private static final long serialVersionUID = 1;

  OutOfOrderException(Location location) {
    super(location + ": this application is submitted before the one above it");
  }
}
