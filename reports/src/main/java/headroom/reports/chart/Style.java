package headroom.reports.chart;

/** How a series is drawn. */
public enum Style {
  /** Straight lines from point to point, with a dot on each. */
  DOTTED_LINE,
  /** Straight and dashed, for a curve to compare with. */
  GUIDE,
  /** Each value holds until the next. */
  STEPS,
  /** Steps with a light fill beneath. */
  AREA,
  /** Dashed steps. */
  LIMIT,
  /** Filled steps on top of the earlier stacked series, which must have the same x values. */
  STACKED,
  /** Dots without a line. */
  POINTS,
  /** Large dots, for a few points that are the whole message. */
  MARKS;

  public boolean stepped() {
    return this == STEPS || this == AREA || this == LIMIT || this == STACKED;
  }

  public boolean dashed() {
    return this == GUIDE || this == LIMIT;
  }
}
