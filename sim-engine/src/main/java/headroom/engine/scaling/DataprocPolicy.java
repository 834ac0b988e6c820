package headroom.engine.scaling;

/**
 * A Dataproc autoscaling policy. Its bounds are those of its {@link ScaledGroup}s.
 *
 * @param image the cluster's image version, on which the algorithm depends
 */
public record DataprocPolicy(
    int primaryWeight,
    int secondaryWeight,
    long cooldownMs,
    double upFactor,
    double downFactor,
    double upFraction,
    double downFraction,
    long drainTimeoutMs,
    Image image)
    implements ScalingPolicy {
  /** A version such as 2.1.5. One that names no sub-minor version is the newest of its line. */
  public record Image(int major, int minor, int subMinor) {
    public static final Image NEWEST = new Image(Integer.MAX_VALUE, 0, 0);

    public boolean countsCores() {
      return major > 2 || (major == 2 && minor >= 2);
    }

    public boolean cancelsDrains() {
      return countsCores() || (major == 2 && subMinor >= (minor == 0 ? 57 : 5));
    }
  }
}
