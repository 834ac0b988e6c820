package headroom.cli;

import static headroom.cli.Shell.headroom;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A scenario in a folder: two nodes of 16 GiB, and the queues etl and ml with half each. */
final class SmallCluster {
  static final String CAPACITY = "yarn.scheduler.capacity.";

  private final Path folder;
  private final List<String> apps = new ArrayList<>();
  private final List<String> lines =
      new ArrayList<>(
          List.of(
              "scheduler: capacity",
              "nodes: [{name: worker, count: 2, memory: 16GiB, vcores: 8}]",
              "workload: w.jsonl",
              "set:",
              "  " + CAPACITY + "root.queues: etl,ml",
              "  " + CAPACITY + "root.etl.capacity: 50",
              "  " + CAPACITY + "root.ml.capacity: 50"));

  SmallCluster(Path folder) {
    this.folder = folder;
  }

  /** Overrides a key in the scenario's file. */
  SmallCluster set(String key, Object value) {
    lines.add("  " + key + ": " + value);
    return this;
  }

  /** Adds an application whose stages run one after the other. */
  SmallCluster submit(String id, long atS, String queue, String... stages) {
    return submitAtMs(id, 1000 * atS, queue, stages);
  }

  SmallCluster submitAtMs(String id, long atMs, String queue, String... stages) {
    List<String> named = new ArrayList<>();
    for (String stage : stages) {
      String after = named.isEmpty() ? "" : "'s" + (named.size() - 1) + "'";
      named.add("{'name':'s%d','after':[%s],%s}".formatted(named.size(), after, stage));
    }
    apps.add(
        "{'id':'%s','submit_ms':%d,'queue':'%s','user':'%s','am':{'memory_mb':1024},'stages':%s}"
            .formatted(id, atMs, queue, "user-" + queue, named)
            .replace('\'', '"'));
    return this;
  }

  /** Makes the application that was added last wait for others. */
  SmallCluster after(String... ids) {
    return withKey("after", "[\"" + String.join("\",\"", ids) + "\"]");
  }

  /** Gives the application that was added last a deadline. */
  SmallCluster deadline(long atS) {
    return withKey("deadline_ms", 1000 * atS);
  }

  private SmallCluster withKey(String key, Object value) {
    apps.add("{\"" + key + "\":" + value + "," + apps.remove(apps.size() - 1).substring(1));
    return this;
  }

  static String tasks(int count, long gib, long seconds) {
    return "'count':%d,'memory_mb':%d,'duration_ms':%d"
        .formatted(count, 1024 * gib, 1000 * seconds);
  }

  Path write() throws IOException {
    Files.createDirectories(folder);
    Files.write(folder.resolve("w.jsonl"), apps);
    return Files.write(folder.resolve("scenario.yaml"), lines);
  }

  Path out() {
    return folder.resolve("out");
  }

  /** Runs a command on it, with the results in {@link #out}. */
  Shell run(String command, Object... flags) throws IOException {
    List<Object> words = new ArrayList<>(List.of(command, write()));
    if (!command.equals("limits")) {
      words.addAll(List.of("--out", out()));
    }
    if (command.equals("run") || command.equals("compare")) {
      words.add("--tables-only");
    }
    if (command.equals("plan")) {
      words.addAll(List.of("--size", "worker"));
    }
    words.addAll(List.of(flags));
    return headroom(words.toArray());
  }
}
