package headroom.planner.backtest;

import headroom.reports.format.Words;
import headroom.reports.stats.Spread;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.util.ResizableDoubleArray;

/** One measure of some applications, as recorded and as simulated. */
public final class BacktestFit {
  private final ResizableDoubleArray recordedMs = new ResizableDoubleArray();
  private final ResizableDoubleArray simulatedMs = new ResizableDoubleArray();
  private final ResizableDoubleArray shiftedMeansMs = new ResizableDoubleArray();
  private final ResizableDoubleArray shiftedErrors = new ResizableDoubleArray();
  private double recordedSumMs;
  private double simulatedSumMs;
  private double absoluteErrorSumMs;

  void add(double recorded, double simulated) {
    recordedMs.addElement(recorded);
    simulatedMs.addElement(simulated);
    recordedSumMs += recorded;
    simulatedSumMs += simulated;
    absoluteErrorSumMs += Math.abs(simulated - recorded);
  }

  /** Notes the same measure under a shift of timing. */
  void addShift(BacktestFit shifted) {
    shiftedMeansMs.addElement(shifted.simulatedMeanMs());
    shiftedErrors.addElement(shifted.applications() == 0 ? Double.NaN : shifted.error());
  }

  int shifts() {
    return shiftedErrors.getNumElements();
  }

  Spread simulatedSpreadMs() {
    return spread(simulatedMeanMs(), shiftedMeansMs);
  }

  Spread errorSpread() {
    return spread(error(), shiftedErrors);
  }

  /** Without shifts it is unknown, and not 0. */
  private Spread spread(double exact, ResizableDoubleArray shifted) {
    return Spread.of(
        DoubleStream.concat(
            DoubleStream.of(shifts() == 0 ? Double.NaN : exact),
            Arrays.stream(shifted.getElements())));
  }

  int applications() {
    return recordedMs.getNumElements();
  }

  double recordedMeanMs() {
    return recordedSumMs / applications();
  }

  double simulatedMeanMs() {
    return simulatedSumMs / applications();
  }

  /**
   * Returns the error of the mean as a share of the recorded one: positive if simulated is longer.
   */
  double error() {
    return simulatedSumMs == recordedSumMs ? 0 : simulatedSumMs / recordedSumMs - 1;
  }

  /** Returns how far off a single application is, on average. */
  double meanAbsoluteErrorMs() {
    return absoluteErrorSumMs / applications();
  }

  /** Returns "+4.2%". */
  String errorText() {
    return Double.isFinite(error()) ? Words.signedPercent(error()) : "n/a";
  }

  /** Returns "4.2% too long". */
  String inWords() {
    if (!Double.isFinite(error())) {
      return Words.duration(simulatedMeanMs()) + " instead of none";
    }
    return errorText().equals("0%")
        ? "as recorded"
        : Words.percent(Math.abs(error())) + (error() < 0 ? " too short" : " too long");
  }

  double[] recordedMs() {
    return recordedMs.getElements();
  }

  double[] simulatedMs() {
    return simulatedMs.getElements();
  }
}
