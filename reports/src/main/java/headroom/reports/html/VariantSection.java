package headroom.reports.html;

import headroom.reports.chart.Subject;
import headroom.reports.explain.Bottleneck;
import headroom.reports.explain.Costs;
import headroom.reports.format.Words;
import headroom.reports.page.Page;
import headroom.reports.page.TextTable;
import headroom.reports.stats.GroupStatistics;
import headroom.reports.stats.QueuePaths;
import headroom.reports.stats.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Each variant of a comparison by itself, so that the one file is enough to forward. */
final class VariantSection {
  private static final int MOST_QUEUES = 20;
  private static final int MOST_CAUSES = 3;

  private VariantSection() {}

  static String anchor(int position) {
    return "variant-" + (position + 1);
  }

  static void addTo(Page page, List<NamedRun> runs) {
    page.section("Each variant");
    for (int position = 0; position < runs.size(); position++) {
      NamedRun run = runs.get(position);
      Summary summary = run.summary();
      page.heading(run.name(), anchor(position))
          .note(RunReport.setting(summary))
          .tiles(RunReport.tiles(run.cluster()));
      List<String> sentences = new ArrayList<>(position == 0 ? List.of() : run.sentences());
      Costs.inBrief(summary).ifPresent(sentences::add);
      Bottleneck.rank(run.folder().limits(), summary).stream()
          .limit(MOST_CAUSES)
          .forEach(
              cause ->
                  sentences.add(
                      "Work waited %s in all for %s. %s"
                          .formatted(
                              Words.duration((double) cause.unmetMs()),
                              cause.title(),
                              cause.arithmetic())
                          .strip()));
      Map<String, GroupStatistics> leaves = QueuePaths.leaves(summary);
      TextTable queues = GroupTable.table("Queue").foldedAt(5);
      for (String queue : GroupTable.ranked(leaves, MOST_QUEUES)) {
        queues.row(
            Subject.queue(queue),
            0,
            GroupTable.cells(Objects.requireNonNull(leaves.get(queue)), queue));
      }
      page.bullets(sentences).table(queues);
      GroupTable.noteOmitted(
          page, leaves.size(), Math.min(leaves.size(), MOST_QUEUES), "queues", "are listed");
    }
  }
}
