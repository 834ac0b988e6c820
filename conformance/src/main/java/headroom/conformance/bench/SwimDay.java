package headroom.conformance.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import headroom.conformance.cases.Families;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Cases from SWIM's samples of Facebook's clusters, which name no queue and no user. */
final class SwimDay {
  private SwimDay() {}

  /** One queue and one user, on 600 nodes of YARN's default size. */
  static void fb2009(Workbench bench, String name) throws IOException, InterruptedException {
    write(bench, name, Objects.requireNonNull(bench.fb2009), 600, 8, List.of("default"), 1);
  }

  /** Jobs are dealt in turn to 2 queues and 12 users, on 3,000 nodes of 16 GiB. */
  static void fb2010(Workbench bench, String name) throws IOException, InterruptedException {
    write(bench, name, Objects.requireNonNull(bench.fb2010), 3000, 16, List.of("etl", "adhoc"), 12);
  }

  private static void write(
      Workbench bench,
      String name,
      Path trace,
      int nodes,
      int memoryGib,
      List<String> queues,
      int users)
      throws IOException, InterruptedException {
    Path workload =
        bench
            .write(name, Families.emptyCluster(nodes, memoryGib, queues))
            .resolveSibling("workload.jsonl");
    Path imported = workload.resolveSibling("imported.jsonl");
    Files.deleteIfExists(imported);
    bench.launcher.headroom(
        bench.folder(name),
        "",
        "import",
        trace.toAbsolutePath().toString(),
        "--out",
        imported.toString());
    List<String> jobs = Files.readAllLines(imported);
    var json = new ObjectMapper();
    try (Writer out = Files.newBufferedWriter(workload)) {
      for (int job = 0; job < jobs.size() / bench.shrink; job++) {
        var app = (ObjectNode) json.readTree(jobs.get(job));
        out.write(
            app.put("queue", queues.get(job % queues.size())).put("user", "user" + job % users)
                + "\n");
      }
    }
  }
}
