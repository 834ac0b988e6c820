package headroom.planner.plan;

import headroom.engine.input.Units;
import headroom.engine.results.CpuBasis;
import headroom.reports.format.Words;
import headroom.reports.stats.CpuLoad;

/**
 * The answer for one growth factor if tasks without a CPU figure use half of what was assumed.
 *
 * @param full the best curve at the assumed use
 * @param half the best at half of it, perhaps of another node type
 */
public record HalfUseAnswer(SizeCurve full, SizeCurve half) {
  String sentence() {
    double share = CpuLoad.basis(full.finalRun()).map(CpuBasis::meanAssumedShare).orElse(0.0);
    return ("That rests on assumed CPU use: stages without 'cpu' are taken to compute for %s of"
            + " their time. At half that use, %s.")
        .formatted(Words.percent(share), answer());
  }

  private String answer() {
    if (half.answer().isEmpty()) {
      return "no size that was tried meets the targets";
    }
    if (half.answer().equals(full.answer()) && half.shape().equals(full.shape())) {
      return "the answer is the same";
    }
    return "it takes "
        + Words.count(half.answer().getAsInt(), "node")
        + half.shape()
            .map(
                shape ->
                    " of the type %s, at %s an hour"
                        .formatted(shape.name(), Units.formatNumber(half.pricePerHour())))
            .orElse("");
  }
}
