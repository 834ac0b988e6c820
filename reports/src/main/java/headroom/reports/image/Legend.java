package headroom.reports.image;

import headroom.reports.chart.Figure;
import java.awt.Graphics2D;
import java.awt.font.FontRenderContext;
import java.util.ArrayList;
import java.util.List;

/** The keys of a figure, in rows that wrap. */
final class Legend {
  private static final int ROW_HEIGHT = 20;
  private static final int SWATCH_WIDTH = 22;
  private static final int SWATCH_HEIGHT = 10;
  private static final int GAP = 6;
  private static final int MOST_KEYS = 40;

  private record Entry(Figure.Key key, String name, int x, int y) {}

  private final List<Entry> entries = new ArrayList<>();

  Legend(List<Figure.Key> keys, int width) {
    var metrics = new FontRenderContext(null, true, true);
    int x = 0;
    int y = 0;
    for (Figure.Key key : keys.subList(0, Math.min(MOST_KEYS, keys.size()))) {
      String name = Theme.name(key.name());
      int entryWidth =
          SWATCH_WIDTH + 5 * GAP + (int) Theme.TEXT.getStringBounds(name, metrics).getWidth();
      if (x + entryWidth > width) {
        x = 0;
        y += ROW_HEIGHT;
      }
      entries.add(new Entry(key, name, x, y));
      x += entryWidth;
    }
  }

  int height() {
    return entries.isEmpty() ? 0 : entries.get(entries.size() - 1).y() + ROW_HEIGHT;
  }

  void draw(Graphics2D graphics, int left, int top) {
    graphics.setFont(Theme.TEXT);
    for (Entry entry : entries) {
      drawSwatch(graphics, entry.key(), left + entry.x(), top + entry.y());
      graphics.setPaint(Theme.INK);
      graphics.drawString(
          entry.name(), left + entry.x() + SWATCH_WIDTH + GAP, top + entry.y() + SWATCH_HEIGHT);
    }
  }

  private static void drawSwatch(Graphics2D graphics, Figure.Key key, int x, int y) {
    graphics.setPaint(Theme.color(key));
    graphics.setStroke(Theme.stroke(key.style().dashed()));
    switch (key.style()) {
      case POINTS ->
          graphics.fillOval(x + SWATCH_WIDTH / 2, y + 1, SWATCH_HEIGHT - 2, SWATCH_HEIGHT - 2);
      case AREA, STACKED -> {
        graphics.drawLine(x, y, x + SWATCH_WIDTH, y);
        graphics.setPaint(Theme.fill(key));
        graphics.fillRect(x, y, SWATCH_WIDTH, SWATCH_HEIGHT);
      }
      default ->
          graphics.drawLine(x, y + SWATCH_HEIGHT / 2, x + SWATCH_WIDTH, y + SWATCH_HEIGHT / 2);
    }
  }
}
