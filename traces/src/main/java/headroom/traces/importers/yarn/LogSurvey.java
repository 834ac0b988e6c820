package headroom.traces.importers.yarn;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.traces.importers.ImportLimits;
import headroom.traces.importers.TraceFile;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A first pass over a log, for what must be known before its first line: how its files are ordered,
 * what its clock shows, and whether its scheduler counts vcores.
 */
final class LogSurvey {
  /** Offsets from UTC, and the local times at which they change, are multiples of this. */
  static final long QUARTER_HOUR_MS = 900_000;

  /** Threads write their lines up to this far out of order. */
  private static final long DISORDER_MS = 10_000;

  /** Each part of a file is reached by reading all before it. */
  private static final int MOST_PARTS = 100;

  /** A line is written within this time of the event that it reports. */
  private static final long LAG_MS = 120_000;

  /** The clock is read no more often, so that memory does not grow with a busy log. */
  private static final long MINUTE_MS = 60_000;

  private static final Pattern SUMMARY_TIMES =
      Pattern.compile(",(?:submit|start)Time=([1-9]\\d{0,14}),.{0,100}?finishTime=(\\d{1,15})");
  private static final Pattern SEVERAL_VCORES =
      Pattern.compile(
          "<memory:(?<=capacity <memory:|RESOURCE=<memory:)\\d++, vCores:(?:[2-9]|\\d\\d)");

  /** At a quarter of an hour on the log's clock, the clock had this offset. */
  record ClockReading(long quarterMs, ZoneOffset offset) {}

  /** The local time of one line is followed by an earlier one. */
  record StepBack(LogPart before, LogPart after) {}

  private record SummaryTimes(long submitMs, long finishMs) {}

  /** A line that was written at the submission or the finish of an application. */
  private record Milestone(LogPart part, long localMs, String app, boolean isFinish) {}

  final List<LogPart> parts = new ArrayList<>();
  final NavigableMap<Long, Setting> versionsByMs = new TreeMap<>();
  final List<StepBack> stepsBack = new ArrayList<>();
  final Set<ClockReading> readings = new LinkedHashSet<>();

  /** The quarters of an hour in which lines were written. Summaries have their own times. */
  final NavigableSet<Long> quartersMs = new TreeSet<>();

  private final Map<String, SummaryTimes> summaries = new HashMap<>();
  private final List<Milestone> milestones = new ArrayList<>();
  private final Map<Boolean, Milestone> lastByKind = new HashMap<>();
  private long firstSchedulerMs = Long.MAX_VALUE;
  private long firstCountedVcoresMs = Long.MAX_VALUE;

  LogSurvey(List<TraceFile> files) {
    for (TraceFile file : files) {
      try (LogFileReader lines = new LogFileReader(file)) {
        survey(file, lines);
        versionsByMs.putAll(lines.versionsByMs);
      }
    }
    for (Milestone milestone : milestones) {
      SummaryTimes times = summaries.get(milestone.app);
      if (times != null) {
        long epochMs = milestone.isFinish ? times.finishMs : times.submitMs;
        compare(milestone.part, milestone.localMs, epochMs, true);
      }
    }
    summaries.clear();
    milestones.clear();
  }

  /** Returns whether vcores were counted before the first line that names the scheduler. */
  boolean countsVcoresAtFirst() {
    return firstCountedVcoresMs < firstSchedulerMs;
  }

  private void survey(TraceFile file, LogFileReader lines) {
    LogLine line = lines.next();
    if (line == null) {
      return;
    }
    int mostParts = parts.size() + MOST_PARTS;
    LogPart part = new LogPart(file, line);
    parts.add(part);
    Set<String> running = new HashSet<>();
    LogLine previous = line;
    for (; line != null; previous = line, line = lines.next()) {
      if (line.stamp().ms() < part.last.ms() - DISORDER_MS) {
        if (parts.size() == mostParts) {
          throw new InputException(
              line.location(),
              "the time goes backwards here, as it does " + MOST_PARTS + " times in this file",
              "import the files as the ResourceManager wrote them, or sort the lines by time");
        }
        StepBack step = new StepBack(part, new LogPart(file, line));
        stepsBack.add(step);
        part = step.after;
        parts.add(part);
      }
      part.lastLine = line.location().line();
      extend(part, line.stamp(), line.message() != LogMessage.SUMMARY);
      noteVcores(line);
      noteTimes(part, line, running);
    }
    LogStamp end = lines.lastStamp();
    if (end != null && end.ms() > previous.stamp().ms() && end.ms() < ImportLimits.TIME_MS) {
      extend(part, end, true);
    }
  }

  private void extend(LogPart part, LogStamp stamp, boolean needsClock) {
    part.last = stamp;
    if (needsClock && !stamp.namesOffset()) {
      quartersMs.add(quarterMs(stamp.ms()));
    }
  }

  private void noteVcores(LogLine line) {
    long ms = line.stamp().ms();
    boolean counted =
        ms < firstCountedVcoresMs
            && switch (line.message()) {
              case ASSIGNED, AUDIT_ALLOCATED -> SEVERAL_VCORES.matcher(line.text()).find();
              case ACCEPTED -> LogMessages.isOfFairScheduler(line);
              default -> false;
            };
    if (counted) {
      firstCountedVcoresMs = ms;
    } else if (line.message() == LogMessage.SCHEDULER) {
      firstSchedulerMs = Math.min(firstSchedulerMs, ms);
    }
  }

  /** Collects lines whose time is also recorded in ms since 1970. */
  private void noteTimes(LogPart part, LogLine line, Set<String> running) {
    LogMessage message = line.message();
    boolean useful =
        switch (message) {
          case SUBMITTED, AUDIT_SUBMITTED, FINISHING, AUDIT_FINISHED, SUMMARY, LAUNCHED -> true;
          case ASSIGNED, AUDIT_ALLOCATED -> line.text().contains("_000001");
          default -> false;
        };
    String app = useful ? line.appId() : null;
    if (app == null) {
      return;
    }
    long localMs = line.stamp().ms();
    Matcher times = SUMMARY_TIMES.matcher(line.text());
    if (message == LogMessage.SUMMARY && times.find()) {
      long finishMs = Long.parseLong(times.group(2));
      summaries.putIfAbsent(app, new SummaryTimes(Long.parseLong(times.group(1)), finishMs));
      compare(part, localMs, finishMs, false);
    }
    if (line.stamp().namesOffset()) {
      return;
    }
    switch (message) {
      case ASSIGNED, AUDIT_ALLOCATED -> running.add(app);
      case SUBMITTED, AUDIT_SUBMITTED -> add(new Milestone(part, localMs, app, false));
      case LAUNCHED -> compare(part, localMs, line.number("launchTime: "), true);
      default -> {
        // After a restart, the end of every stored application is audited and summarised again.
        if (running.remove(app) || message == LogMessage.FINISHING) {
          add(new Milestone(part, localMs, app, true));
        }
      }
    }
  }

  private void add(Milestone milestone) {
    Milestone last = lastByKind.get(milestone.isFinish);
    if (last == null
        || last.part != milestone.part
        || milestone.localMs - last.localMs >= MINUTE_MS) {
      milestones.add(milestone);
      lastByKind.put(milestone.isFinish, milestone);
    }
  }

  /** Notes the offset between two times of one event, unless the line was written much later. */
  private void compare(LogPart part, long localMs, long epochMs, boolean isCertain) {
    long offsetMs = quarterMs(localMs - epochMs + DISORDER_MS);
    if (localMs - epochMs - offsetMs <= LAG_MS
        && Math.abs(offsetMs / 1000) <= ZoneOffset.MAX.getTotalSeconds()) {
      ZoneOffset offset = ZoneOffset.ofTotalSeconds((int) (offsetMs / 1000));
      part.offsets.put(localMs - Math.floorMod(localMs, MINUTE_MS), offset);
      if (isCertain) {
        readings.add(new ClockReading(quarterMs(localMs), offset));
      }
    }
  }

  private static long quarterMs(long ms) {
    return ms - Math.floorMod(ms, QUARTER_HOUR_MS);
  }
}
