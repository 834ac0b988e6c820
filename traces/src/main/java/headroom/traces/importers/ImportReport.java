package headroom.traces.importers;

import headroom.engine.input.Setting;
import headroom.engine.input.Units;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What an import read and wrote.
 *
 * @param formats the number of files of each format
 * @param originMs the time on the trace's own clock that is 0 in the workload
 * @param spanMs from the first submission to the last
 * @param queues the number of applications in each queue
 * @param resources the resource types that the workload asks for beyond memory and vcores
 * @param totals sums over the input before any mapping, which differ by format
 * @param read what the input records; nothing where the format has no sizes
 * @param writtenMasters what the masters hold if no request ever waits
 * @param hadoop the version at the ResourceManager's last start, if its log shows one
 */
public record ImportReport(
    SortedMap<String, Integer> formats,
    long applications,
    long tasks,
    long originMs,
    long spanMs,
    SortedMap<String, Long> queues,
    long largestMemoryMb,
    long largestVcores,
    SortedSet<String> resources,
    SortedSet<String> labels,
    Map<String, BigInteger> totals,
    ResourceSeconds read,
    ResourceSeconds writtenTasks,
    ResourceSeconds writtenMasters,
    SortedMap<String, Long> dropped,
    SortedMap<String, Long> assumed,
    List<String> notes,
    @Nullable Setting hadoop) {
  private static final int MOST_LISTED = 12;

  /** Returns the report for people to read. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    String span = spanMs == 0 ? "" : ", submitted over " + Units.formatMs(spanMs);
    String start =
        TimeWindow.isDate(originMs) ? ", starting at " + Instant.ofEpochMilli(originMs) : "";
    String work = counted(applications, "application") + " with " + counted(tasks, "task");
    lines.add("Imported " + work + span + start + ".");
    lines.add(row("Format", listed(formats, (name, n) -> name + " (" + counted(n, "file") + ")")));
    lines.add(row("Queues", listed(queues, (name, count) -> name + " (" + grouped(count) + ")")));
    lines.add(row("Needs", needs()));
    lines.add(row("Input", listed(totals, (name, total) -> name + " " + grouped(total))));
    boolean hasUsage = !read.equals(ResourceSeconds.NONE);
    lines.add(row("Read", hasUsage ? read.toString() : "the input records no resource-seconds"));
    lines.add(row("Written", writtenTasks + " in tasks"));
    lines.add(row("", writtenMasters + " in masters, if nothing waits"));
    dropped.forEach((what, count) -> lines.add(row("Dropped", grouped(count) + " " + what)));
    assumed.forEach((what, count) -> lines.add(row("Assumed", grouped(count) + " " + what)));
    notes.forEach(note -> lines.add(row("Note", note)));
    return lines;
  }

  private String needs() {
    return "containers of up to "
        + Units.formatMb(largestMemoryMb)
        + " and "
        + counted(largestVcores, "vcore")
        + (resources.isEmpty() ? "" : "; the resources " + String.join(", ", resources))
        + (labels.isEmpty() ? "" : "; the labels " + String.join(", ", labels));
  }

  private static <T> String listed(Map<String, T> entries, BiFunction<String, T, String> text) {
    return entries.entrySet().stream()
            .limit(MOST_LISTED)
            .map(entry -> text.apply(entry.getKey(), entry.getValue()))
            .collect(Collectors.joining("; "))
        + (entries.size() > MOST_LISTED ? "; and " + (entries.size() - MOST_LISTED) + " more" : "");
  }

  private static String row(String heading, String text) {
    return "  %-8s %s".formatted(heading, text);
  }

  private static String counted(long count, String noun) {
    return grouped(count) + " " + noun + (count == 1 ? "" : "s");
  }

  private static String grouped(Number wholeNumber) {
    return String.format(Locale.ROOT, "%,d", wholeNumber);
  }
}
