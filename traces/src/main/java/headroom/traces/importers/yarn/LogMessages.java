package headroom.traces.importers.yarn;

import headroom.engine.input.Location;
import headroom.engine.spec.Size;
import headroom.traces.importers.ImportLimits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Understands the ResourceManager's messages, from Hadoop 2.2 to 3.5. Most facts are logged more
 * than once, by the audit logger and by the scheduler, and either is enough.
 */
final class LogMessages {
  private static final String APP = "(application_\\d{1,19}_\\d{1,10})";
  private static final Pattern APP_ID = Pattern.compile(APP);
  private static final Pattern CONTAINER_ID =
      Pattern.compile("container_(?:e\\d{1,19}_)?(\\d{1,19}_\\d{1,10})_(\\d{1,9})_(\\d{1,18})");
  private static final Pattern ACCEPTED =
      Pattern.compile("Accepted application " + APP + " from user: ([^,]+), in queue: ([^,\\s]+)");
  private static final Pattern PRIORITY =
      Pattern.compile(
          "Priority '(\\d{1,9})' is acceptable in queue : \\S+ for application: " + APP);
  private static final Pattern AMOUNT = Pattern.compile("[<,] ?([\\w./-]+): ?(\\d{1,18})");
  private static final Pattern ENDED =
      Pattern.compile("Container Transitioned from \\w+ to (COMPLETED|RELEASED|EXPIRED|KILLED)");

  private final LoggedCluster cluster;
  private final Map<String, Size> sizesByText = new HashMap<>();

  LogMessages(LoggedCluster cluster) {
    this.cluster = cluster;
  }

  void read(String line, Location at) {

    // A summary goes first, because its name and diagnostics may quote any other message.
    if (line.contains("appId=application_") && line.contains(",user=")) {
      AppSummary.parse(line, at).ifPresent(cluster::summarised);
    } else if (line.contains("OPERATION=")) {
      audit(line, at);
    } else if (line.contains("Assigned container container_")) {
      container(line)
          .ifPresent(id -> cluster.allocated(id, size(line, " of capacity <", at), null));
    } else if (line.contains("Released container container_")) {
      container(line).ifPresent(id -> cluster.released(id, false));
    } else if (line.contains("Container Transitioned")) {
      find(ENDED, line)
          .ifPresent(
              end ->
                  container(line)
                      .ifPresent(id -> cluster.released(id, end.group(1).equals("KILLED"))));
    } else if (line.contains("Storing application with id ")) {
      find(APP_ID, line).ifPresent(app -> cluster.submitted(app.group(1)));
    } else if (line.contains("Accepted application ")) {
      find(ACCEPTED, line)
          .ifPresent(app -> cluster.placed(app.group(1), app.group(2), app.group(3)));
    } else if (line.contains("' is acceptable in queue")) {
      find(PRIORITY, line)
          .ifPresent(app -> cluster.prioritised(app.group(2), Integer.parseInt(app.group(1))));
    }
  }

  private static Optional<Matcher> find(Pattern message, String line) {
    return Optional.of(message.matcher(line)).filter(Matcher::find);
  }

  private void audit(String line, Location at) {
    String app = field(line, "APPID=");
    if (!APP_ID.matcher(app).matches()) {
      return;
    }
    if (line.contains("OPERATION=Application Finished")) {
      cluster.finished(app);
    } else if (!line.contains("RESULT=SUCCESS")) {
      return;
    } else if (line.contains("OPERATION=AM Allocated Container")) {
      cluster.placed(app, field(line, "USER="), field(line, "QUEUENAME="));
      container(line)
          .ifPresent(
              id ->
                  cluster.allocated(
                      id,
                      size(line, "RESOURCE=<", at),
                      AppTotals.label(field(line, "NODELABEL="))));
    } else if (line.contains("OPERATION=AM Released Container")) {
      container(line).ifPresent(id -> cluster.released(id, false));
    } else if (line.contains("OPERATION=Submit Application Request")) {
      cluster.submitted(app);
    } else if (line.contains("OPERATION=Register App Master")) {
      cluster.registered(app);
    }
  }

  /** Returns a value of an audit line. A tab ends it, or the blank that copying makes of one. */
  private static String field(String line, String key) {
    int start = line.indexOf(key);
    if (start < 0) {
      return "";
    }
    int end = start + key.length();
    while (end < line.length() && line.charAt(end) > ' ') {
      end++;
    }
    return line.substring(start + key.length(), end);
  }

  private static Optional<LoggedContainer.Id> container(String line) {
    Matcher id = CONTAINER_ID.matcher(line);
    return id.find(Math.max(0, line.indexOf("container_")))
        ? Optional.of(
            new LoggedContainer.Id(
                "application_" + id.group(1),
                Integer.parseInt(id.group(2)),
                Long.parseLong(id.group(3))))
        : Optional.empty();
  }

  /** Reads {@code <memory:2048, vCores:1, yarn.io/gpu: 1>} where the prefix ends in its bracket. */
  private @Nullable Size size(String line, String prefix, Location at) {
    int start = line.indexOf(prefix);
    int end = start < 0 ? -1 : line.indexOf('>', start);
    return end < 0
        ? null
        : sizesByText.computeIfAbsent(
            line.substring(start + prefix.length() - 1, end),
            text -> {
              Map<String, Long> amounts = new TreeMap<>();
              AMOUNT
                  .matcher(text)
                  .results()
                  .forEach(amount -> amounts.put(amount.group(1), Long.parseLong(amount.group(2))));
              double memoryMb = (double) amounts.getOrDefault("memory", 0L);
              double vcores = (double) amounts.getOrDefault("vCores", 1L);
              amounts.keySet().removeAll(List.of("memory", "vCores"));
              return ImportLimits.size(memoryMb, vcores, amounts, at);
            });
  }
}
