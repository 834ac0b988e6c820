package headroom.traces.importers.yarn;

import headroom.engine.input.Location;
import headroom.engine.spec.Size;
import headroom.traces.importers.ImportLimits;
import headroom.traces.importers.yarn.LoggedContainer.ContainerId;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells the cluster what each line says. */
final class LogMessages {
  private static final String CONTAINER =
      "container_(?:e(\\d{1,18})_)?((\\d{1,18})_\\d{1,10})_(\\d{1,9})_(\\d{1,18})";
  private static final Pattern CONTAINER_ID = Pattern.compile(CONTAINER);
  private static final Pattern UPDATE =
      Pattern.compile(CONTAINER + ",[^<}]{0,200}+(?<size><[^>]{1,2000}+)>");
  private static final Pattern USER = Pattern.compile(" from user: ([^,]+),");
  private static final Pattern PRIORITY = Pattern.compile("Priority '(\\d{1,9})'");
  private static final Pattern AMOUNT = Pattern.compile("[<,] ?([\\w./-]+): ?(\\d{1,18})");
  private static final Pattern APP_ENDED =
      Pattern.compile(
          "application_[\\d_]++ State change from \\w++ to (FINISHED|FAILED|KILLED)\\b");

  private final LoggedCluster cluster;
  private final Map<String, Size> sizesByText = new HashMap<>();

  LogMessages(LoggedCluster cluster) {
    this.cluster = cluster;
  }

  /** Tells by the line that accepts an application, which each scheduler words in its own way. */
  static boolean isOfFairScheduler(LogLine accepted) {
    return accepted.text().contains(" in queue: ") && accepted.text().contains(", currently num");
  }

  void read(LogLine line, long ms) {
    cluster.advanceTo(ms, line.location());
    String text = line.text();
    switch (line.message()) {
      case SUMMARY -> AppTotals.ofSummary(text, line.location()).ifPresent(cluster::summarised);
      case SCHEDULER -> {
        // The Capacity Scheduler names its calculator in a later line.
        if (text.contains("calculator=") || !text.contains("CapacityScheduler")) {
          cluster.countVcores(
              !text.contains("DefaultResourceCalculator") && !text.contains("Fifo"));
        }
      }
      case ACTIVE -> cluster.restarted();
      case LAUNCHED, FINISHING -> {} // Only the clock is read from these.
      default -> {
        String id = line.appId();
        LoggedApp app = id == null ? null : cluster.app(id);
        if (app != null) {
          read(line, ms, app);
        }
      }
    }
  }

  private void read(LogLine line, long ms, LoggedApp app) {
    switch (line.message()) {
      case SUBMITTED, AUDIT_SUBMITTED -> app.submitMs = Math.min(app.submitMs, ms);
      case REGISTERED, AUDIT_REGISTERED -> app.registerMs = Math.min(app.registerMs, ms);
      case PRIORITY -> {
        Matcher priority = PRIORITY.matcher(line.text());
        app.priority = priority.find() ? Integer.parseInt(priority.group(1)) : app.priority;
      }
      case ACCEPTED -> {
        Matcher user = USER.matcher(line.text());
        app.nameUser(user.find() ? user.group(1) : "");
        String queue = line.field(" in queue: ");
        if (queue.isEmpty()) {
          app.queues.acceptedByFifo();
        }
        // The Fair Scheduler of Hadoop 2.7 names the queue that was asked for. Its own are paths.
        app.queues.name(queue, !isOfFairScheduler(line) || queue.startsWith("root."));
      }
      case ATTEMPT_ADDED -> app.queues.name(line.field(" in queue "), true);
      case MOVED -> app.queues.move(ms, line.field(" moved from "), line.field(" to: "));
      case AUDIT_MOVED -> app.queues.move(ms, "", "");
      case AUDIT_FINISHED -> cluster.finished(app);
      case STATE_CHANGE -> {
        if (APP_ENDED.matcher(line.text()).find()) {
          cluster.finished(app);
        }
      }
      case INCREASE -> forEachUpdate(line, app, app.wantedSizes::put);
      case DECREASE -> forEachUpdate(line, app, cluster::resize);
      default -> readContainer(line, ms, app);
    }
  }

  private void readContainer(LogLine line, long ms, LoggedApp app) {
    Matcher found = CONTAINER_ID.matcher(line.text());
    ContainerId id = found.find(Math.max(0, line.text().indexOf("container_"))) ? id(found) : null;
    LoggedContainer known = id == null ? null : app.containers.get(id);
    if (line.message() == LogMessage.REQUESTED_PARTITION) {
      // Hadoop 2.7 logs it after the allocation, and later versions before the container has an id.
      if (line.text().contains("requestedPartition=")) {
        app.nextPartition = line.field("requestedPartition=");
        if (known != null) {
          known.requestedPartition = app.nextPartition;
        }
      }
    } else if (id == null) {
      if (line.text().contains(" MasterContainer: null")) {
        app.unmanagedSinceMs = Math.min(app.unmanagedSinceMs, ms);
      }
    } else if (!readStart(line, app, id) && known != null) {
      readChange(line, ms, app, known);
    }
  }

  /** Reads a line that may be the first about its container, and returns whether it is one. */
  private boolean readStart(LogLine line, LoggedApp app, ContainerId id) {
    switch (line.message()) {
      case AUDIT_ALLOCATED -> {
        app.nameUser(line.field("USER="));
        app.queues.name(line.field("QUEUENAME="), true);
        cluster.allocated(app, id, size(line, "RESOURCE=<"), line.field("NODELABEL="));
      }
      case ASSIGNED -> {
        // The temporary container of a decrease is empty.
        if (!line.text().contains(" of capacity <memory:0,")) {
          cluster.allocated(app, id, size(line, " of capacity <"), "");
        }
      }
      case RECOVERED -> {
        LoggedContainer container =
            cluster.recovered(app, id, size(line, "Capability: <"), line.number("CreateTime: "));
        if (container.requestedPartition == null && line.text().contains("NodeLabelExpression: ")) {
          String label = line.field("NodeLabelExpression: ");
          container.requestedPartition = label.equals("null") ? "" : label;
        }
      }
      case TRANSITION -> {
        // An opportunistic container is acquired without having been allocated.
        if (!line.text().contains(" to ALLOCATED") && !line.text().contains("NEW to ACQUIRED")) {
          return false;
        }
        LoggedContainer container = cluster.allocated(app, id, null, "");
        if (container.requestedPartition == null) {
          container.requestedPartition = app.nextPartition;
        }
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private void readChange(LogLine line, long ms, LoggedApp app, LoggedContainer container) {
    switch (line.message()) {
      case MASTER -> {
        container.isNamedMaster = true;
        cluster.allocated(app, container.id, size(line, "Resource: <"), "");
      }
      case TRANSITION -> {
        String state = line.text().contains("from RESERVED") ? "" : line.field(" to ");
        switch (state) {
          case "COMPLETED", "RELEASED", "EXPIRED" -> cluster.released(container, false);
          case "ACQUIRED" -> container.acquiredMs = ms;
          case "KILLED" -> cluster.released(container, true);
          default -> {}
        }
      }
      case AUDIT_RELEASED -> {
        if (line.text().contains("RESOURCE=<memory:0, vCores:0")) {
          cluster.mergeTemporary(app, container);
        } else {
          cluster.resize(container, size(line, "RESOURCE=<"));
          cluster.released(container, false);
        }
      }
      case TEMPORARY_RELEASED -> cluster.mergeTemporary(app, container);
      case ROLLBACK -> cluster.resize(container, container.earlierSize);
      case RELEASED -> cluster.released(container, false);
      default -> {}
    }
  }

  private void forEachUpdate(
      LogLine line, LoggedApp app, BiConsumer<LoggedContainer, Size> action) {
    for (Matcher update = UPDATE.matcher(line.text()); update.find(); ) {
      LoggedContainer container = app.containers.get(id(update));
      if (container != null) {
        action.accept(container, parseSize(update.group("size"), line.location()));
      }
    }
  }

  private static ContainerId id(Matcher found) {
    return new ContainerId(
        Long.parseLong(found.group(3)),
        Integer.parseInt(found.group(4)),
        found.group(1) == null ? 0 : Long.parseLong(found.group(1)),
        Long.parseLong(found.group(5)));
  }

  /** Reads {@code <memory:2048, vCores:1, yarn.io/gpu: 1>} where the prefix ends in its bracket. */
  private @Nullable Size size(LogLine line, String prefix) {
    int start = line.text().indexOf(prefix);
    int end = start < 0 ? -1 : line.text().indexOf('>', start);
    return end < 0
        ? null
        : sizesByText.computeIfAbsent(
            line.text().substring(start + prefix.length() - 1, end),
            text -> parseSize(text, line.location()));
  }

  private static Size parseSize(String text, Location at) {
    Map<String, Long> amounts = new TreeMap<>();
    for (Matcher amount = AMOUNT.matcher(text); amount.find(); ) {
      amounts.put(amount.group(1), Long.parseLong(amount.group(2)));
    }
    long memoryMb = Objects.requireNonNullElse(amounts.remove("memory"), 0L);
    long vcores = Objects.requireNonNullElse(amounts.remove("vCores"), 1L);
    return ImportLimits.size((double) memoryMb, (double) vcores, amounts, at);
  }
}
