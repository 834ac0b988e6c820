package headroom.traces.importers.yarn;

import headroom.traces.importers.Trace;
import headroom.traces.importers.TraceFile;
import headroom.traces.importers.TraceReader;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Reads the ResourceManager's log, with its audit log and application summaries if they are apart.
 */
public final class LogReader implements TraceReader {
  private static final Pattern WRITER =
      Pattern.compile(
          "RMAuditLogger|ApplicationSummary|appId=application_|[rR]esource[mM]anager\\.|Starting"
              + " ResourceManager|RMContainerImpl|OPERATION=AM ");

  @Override
  public String name() {
    return "rm-log";
  }

  @Override
  public int rank() {
    return 10;
  }

  @Override
  public boolean recognises(String head) {
    return head.lines()
            .anyMatch(
                line ->
                    (line.contains("INFO") && LogLines.timeOf(line) != null)
                        || line.startsWith("STARTUP_MSG: Starting"))
        && WRITER.matcher(head).find()
        && !head.stripLeading().startsWith("{");
  }

  @Override
  public void read(List<TraceFile> files, Trace trace) {
    LoggedCluster cluster = new LoggedCluster(new LoggedApps(trace));
    LogMessages messages = new LogMessages(cluster);
    try (LogLines lines = new LogLines(files, trace.options().timeZone())) {
      for (LogLines.Line line; (line = lines.next()) != null; ) {
        cluster.advanceTo(line.ms(), line.location());
        messages.read(line.text(), line.location());
      }
    }
    cluster.endOfLog();
  }
}
