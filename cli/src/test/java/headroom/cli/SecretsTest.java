package headroom.cli;

import static headroom.cli.Shell.headroom;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretsTest {
  private static final String SECRET = "hunter2";

  @TempDir Path in;
  @TempDir Path out;

  @Test
  void noCommandPrintsOrWritesASecret() throws IOException {
    Path site =
        write(
            "yarn-site.xml",
            """
            <configuration>
              <property><name>ssl.server.keystore.password</name><value>hunter2</value><final>true</final></property>
              <property><name>ssl.server.keystore.password</name><value>hunter2</value></property>
              <property><name>yarn.resourcemanager.zk-auth</name><value>digest:rm:hunter2</value></property>
              <property><name>yarn.nodemanager.admin-env</name><value>PASS=hunter2</value></property>
              <property><name>yarn.scheduler.configuration.fs.path</name><value>s3a://me:hunter2@b</value></property>
              <property><name>yarn.scheduler.capacity.root.vendor-token</name><value>hunter2</value></property>
              <property><name>yarn.admin.acl</name><value>${ssl.server.keystore.password}</value></property>
            </configuration>
            """);
    Path queues = Shell.EXAMPLES.resolve("cluster/conf/capacity-scheduler.xml").toAbsolutePath();
    Path log =
        write(
            "eventlog",
            """
            {"Event":"SparkListenerEnvironmentUpdate","Spark Properties":{"spark.yarn.queue":"etl","spark.executorEnv.DB":"hunter2"}}
            {"Event":"SparkListenerApplicationStart","App ID":"a","App Name":"load --password hunter2","Timestamp":1000}
            {"Event":"SparkListenerApplicationEnd","Timestamp":9000}
            """);
    Path nodes = Shell.EXAMPLES.resolve("cluster/nodes.json");
    Path scenario = out.resolve("mine/scenario.yaml");
    String ownFiles = "config=" + site + "," + queues;

    List<Shell> commands =
        List.of(
            headroom("import", log, "--json", "--out", out.resolve("workload.jsonl")),
            headroom(
                "init",
                "--conf",
                site,
                "--conf",
                queues,
                "--nodes",
                nodes,
                "--history",
                log,
                "--out",
                scenario.getParent()),
            headroom("limits", scenario, "--set", ownFiles, "--json"),
            headroom("run", scenario, "--set", ownFiles, "--out", out.resolve("run")),
            headroom("explain", out.resolve("run")),
            headroom(
                "advise",
                Shell.question("stranded-memory"),
                "--set",
                ownFiles
                    + ","
                    + Shell.question("stranded-memory")
                        .resolveSibling("capacity-scheduler.xml")
                        .toAbsolutePath(),
                "--runs",
                20,
                "--out",
                out.resolve("advice")));

    commands.forEach(command -> assertThat(command.done().toString()).doesNotContain(SECRET));
    try (Stream<Path> files = Files.walk(out)) {
      assertThat(files.filter(Files::isRegularFile))
          .contains(
              out.resolve("mine/yarn-site.xml"),
              out.resolve("run/report.html"),
              out.resolve("advice/advised/changes.diff"))
          .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContain(SECRET));
    }
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(in.resolve(name), text);
  }
}
