package headroom.conformance.referee.replay;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.ResourceUsage;
import org.jspecify.annotations.Nullable;

/** Collects and writes the four result tables. */
final class Tables {
  final List<Slot> containers = new ArrayList<>();
  private final List<Application> apps;
  private final Driver driver;
  private final Csv queues =
      new Csv(
          "time_ms,queue,used_mb,used_vcores,pending_mb,reserved_mb,"
              + "am_used_mb,am_limit_mb,active_apps,pending_apps");
  private final Csv users = new Csv("time_ms,queue,user,used_mb,user_limit_mb,headroom_mb");

  Tables(List<Application> apps, Driver driver) {
    this.apps = apps;
    this.driver = driver;
  }

  void sample(long nowMs, Collection<Application> live) {
    Map<String, List<Application>> byQueue = new TreeMap<>();
    driver.leafQueues().forEach(name -> byQueue.put(name, new ArrayList<>()));
    live.forEach(app -> Objects.requireNonNull(byQueue.get(app.queue)).add(app));
    byQueue.forEach(
        (name, members) -> {
          Resource used = sum(members, ResourceUsage::getAllUsed);
          Driver.QueueState state = driver.queue(name, members.size());
          queues.row(
              nowMs,
              name,
              used.getMemorySize(),
              used.getVirtualCores(),
              sum(members, ResourceUsage::getAllPending).getMemorySize(),
              sum(members, ResourceUsage::getAllReserved).getMemorySize(),
              state.amUsedMb(),
              state.amLimitMb(),
              state.activeApps(),
              members.size() - state.activeApps());
          sampleUsers(nowMs, name, members);
        });
  }

  private void sampleUsers(long nowMs, String queue, List<Application> members) {
    Map<String, List<Application>> byUser = new TreeMap<>();
    members.forEach(
        app -> byUser.computeIfAbsent(app.spec.user(), u -> new ArrayList<>()).add(app));
    byUser.forEach(
        (user, own) -> {
          Driver.UserState state = driver.user(own.get(0).attempt());
          users.row(
              nowMs,
              queue,
              user,
              sum(own, ResourceUsage::getAllUsed).getMemorySize(),
              state.limitMb(),
              state.headroomMb());
        });
  }

  private static Resource sum(List<Application> apps, Function<ResourceUsage, Resource> part) {
    long memory = 0;
    int vcores = 0;
    for (Application app : apps) {
      Resource resource = part.apply(app.attempt().getAppAttemptResourceUsage());
      memory += resource.getMemorySize();
      vcores += resource.getVirtualCores();
    }
    return Resource.newInstance(memory, vcores);
  }

  void write(Path dir) throws IOException {
    Files.createDirectories(dir);
    Csv table =
        new Csv("app,stage,node,allocated_ms,started_ms,finished_ms,memory_mb,vcores,outcome");
    for (Slot slot : containers) {
      table.row(
          slot.app.spec.id(),
          slot.name,
          slot.node.machine.name(),
          slot.allocatedMs,
          time(slot.startedMs),
          time(slot.finishedMs),
          slot.memoryMb,
          slot.vcores,
          slot.outcome);
    }
    table.write(dir.resolve("containers.csv"));
    table = new Csv("app,queue,user,submit_ms,am_start_ms,finish_ms,state,unmet_ms");
    for (Application app : apps) {
      table.row(
          app.spec.id(),
          app.queue,
          app.spec.user(),
          app.spec.submitMs(),
          time(app.amStartMs),
          time(app.finishMs),
          app.state,
          app.unmetMs);
    }
    table.write(dir.resolve("apps.csv"));
    queues.write(dir.resolve("queues.csv"));
    users.write(dir.resolve("users.csv"));
  }

  private static @Nullable Long time(long ms) {
    return ms == Slot.NOT_YET ? null : ms;
  }
}
