package headroom.reports.chart;

/** Okabe and Ito's colours for colour-blind readers, two greys, and five of Paul Tol's. */
public enum Color {
  BLUE(0x0072B2),
  ORANGE(0xE69F00),
  GREEN(0x009E73),
  BLACK(0x222222),
  PURPLE(0xCC79A7),
  SKY(0x56B4E9),
  VERMILION(0xD55E00),
  GREY(0x999999),
  INDIGO(0x332288),
  WINE(0x882255),
  YELLOW(0xF0E442),
  LIGHT_GREY(0xD8D8D8),
  OLIVE(0x999933),
  TEAL(0x44AA99),
  ROSE(0xCC6677);

  /** How many of them stay distinct as thin lines. */
  public static final int DISTINCT_LINES = 8;

  private final int rgb;

  Color(int rgb) {
    this.rgb = rgb;
  }

  /** Returns the colour of the nth series, from 0. */
  public static Color nth(int index) {
    return values()[index % values().length];
  }

  public int rgb() {
    return rgb;
  }

  public String css() {
    return "#%06x".formatted(rgb);
  }
}
