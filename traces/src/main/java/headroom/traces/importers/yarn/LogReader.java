package headroom.traces.importers.yarn;

import headroom.traces.importers.BuiltInReader;
import headroom.traces.importers.Trace;
import headroom.traces.importers.TraceFile;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Reads the ResourceManager's log, with its audit log and application summaries if they are apart.
 */
public final class LogReader extends BuiltInReader {
  private static final Pattern OF_RESOURCE_MANAGER =
      Pattern.compile(
          "RMAuditLogger|ApplicationSummary|appId=application_|[rR]esource[mM]anager\\.|Starting"
              + " ResourceManager|RMContainerImpl|OPERATION=AM ");

  public LogReader() {
    super("rm-log", 10, LogReader::isLog);
  }

  private static boolean isLog(String head) {
    Predicate<String> isLogged = line -> line.contains("INFO") && LogStamp.of(line) != null;
    return head.lines().anyMatch(isLogged.or(line -> line.startsWith("STARTUP_MSG: Starting")))
        && OF_RESOURCE_MANAGER.matcher(head).find()
        && !head.stripLeading().startsWith("{");
  }

  @Override
  public void read(List<TraceFile> files, Trace trace) {
    LogSurvey survey = new LogSurvey(files);
    if (!survey.versionsByMs.isEmpty()) {
      trace.ranOnHadoop(survey.versionsByMs.lastEntry().getValue());
    }
    LogClock clock = new LogClock(survey, trace);
    var apps = new LoggedApps(trace, clock.isKnown());
    var cluster = new LoggedCluster(apps, clock.isKnown());
    cluster.countVcores(survey.countsVcoresAtFirst());
    try (LogLines lines = new LogLines(survey.parts, clock)) {
      lines.forEach(new LogMessages(cluster)::read);
      cluster.endOfLog(lines.endMs());
    }
    apps.finish();
  }
}
