package headroom.traces.importers;

import headroom.engine.spec.Size;
import java.util.Locale;

/** Memory and vcores, each multiplied by the seconds for which it was held. */
public record ResourceSeconds(double mbSeconds, double vcoreSeconds) {
  public static final ResourceSeconds NONE = new ResourceSeconds(0, 0);

  public static ResourceSeconds of(Size size, double ms) {
    return new ResourceSeconds(
        (double) size.memoryMb() * ms / 1000, (double) size.milliVcores() / Size.MILLI * ms / 1000);
  }

  public ResourceSeconds plus(ResourceSeconds other) {
    return new ResourceSeconds(mbSeconds + other.mbSeconds, vcoreSeconds + other.vcoreSeconds);
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT, "%,.0f MiB-seconds, %,.0f vcore-seconds", mbSeconds, vcoreSeconds);
  }
}
