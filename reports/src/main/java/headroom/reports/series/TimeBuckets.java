package headroom.reports.series;

import headroom.reports.stats.Summary;
import java.util.stream.IntStream;

/** Divides a run into at most a thousand equal buckets, each a whole number of samples long. */
public record TimeBuckets(long sampleMs, long bucketMs, long endMs) {
  private static final int MOST_BUCKETS = 1000;

  static TimeBuckets of(Summary summary) {
    long sampleMs = Math.max(1, summary.sampleMs());
    long endMs = Math.max(0, summary.endMs());
    return new TimeBuckets(sampleMs, (endMs / sampleMs / MOST_BUCKETS + 1) * sampleMs, endMs);
  }

  public boolean coverSeveralSamples() {
    return bucketMs > sampleMs;
  }

  int count() {
    return (int) (endMs / bucketMs) + 1;
  }

  int indexOf(long timeMs) {
    return (int) (Math.max(0, Math.min(timeMs, endMs)) / bucketMs);
  }

  /** Returns the start of each bucket, and then the end of the run. */
  double[] edgesMs() {
    return IntStream.rangeClosed(0, count())
        .mapToDouble(i -> (double) Math.min(endMs, i * bucketMs))
        .toArray();
  }
}
