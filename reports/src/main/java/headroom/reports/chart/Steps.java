package headroom.reports.chart;

/**
 * What the steps of a curve stand for, so that the page's readout claims no more than it knows. The
 * page's script reads these components by name.
 *
 * @param lengthMs the time that each covers; 0 if they are not regular times
 * @param summary how a step sums up its time, such as "highest"; empty if it is one sample
 * @param thinned whether changes were dropped, so that a value is known only where it begins
 */
public record Steps(long lengthMs, String summary, boolean thinned) {

  static final Steps EXACT = new Steps(0, "", false);

  public Steps(long lengthMs, String summary) {
    this(lengthMs, summary, false);
  }
}
