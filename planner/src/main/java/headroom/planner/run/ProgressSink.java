package headroom.planner.run;

import headroom.engine.results.AppResult;
import headroom.engine.results.ResultSink;
import headroom.engine.results.RunEnd;
import headroom.engine.results.Sample;

/** Passes results on, and reports each sample as progress. */
final class ProgressSink extends ForwardingSink {
  private final Progress progress;
  private long appsEnded;

  ProgressSink(ResultSink next, Progress progress) {
    super(next);
    this.progress = progress;
  }

  @Override
  public void app(AppResult app) {
    appsEnded++;
    super.app(app);
  }

  @Override
  public void sample(Sample sample) {
    super.sample(sample);
    progress.simulated(sample.timeMs(), appsEnded);
  }

  @Override
  public void ended(RunEnd end) {
    progress.simulated(end.endMs(), appsEnded);
    super.ended(end);
  }
}
