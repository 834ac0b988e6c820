package headroom.traces.config.edit;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.input.Warnings;
import headroom.engine.spec.Scenario;
import headroom.traces.scenario.ScenarioFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchedulerFilesTest {
  private static final String C = SchedulerFiles.CAPACITY;

  @TempDir Path folder;

  private SchedulerFiles change(String name, byte[] content, String set, Map<String, String> values)
      throws IOException {
    Files.write(folder.resolve(name), content);
    String yaml =
        "{scheduler: capacity, config: [%s], set: {%s}, nodes: [{name: n, count: 1, memory: 1GiB, vcores: 1}]}"
            .formatted(name, set);
    Scenario scenario =
        ScenarioFile.parse(yaml, "scenario.yaml", folder)
            .resolve(List.of(), new Warnings())
            .scenario();
    return new SchedulerFiles(scenario, folder, Set.of(name), values);
  }

  private SchedulerFiles change(String text, Map<String, String> values) throws IOException {
    return change("file", text.getBytes(StandardCharsets.UTF_8), "", values);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void commentsOrderAndLayoutStay(String newLine) throws IOException {
    String before =
        """
        <?xml version="1.0"?>
        <!-- Müller's queues 😀 -->
        <configuration>
        \t<property>
        \t  <name>@root.a.capacity</name>
        \t  <value> 40 <!-- was 30 --></value>
        \t</property> <!-- for the night -->
        \t<!-- <property><name>@root.b.capacity</name><value>1</value></property> -->
        \t<property name="@root.b.capacity" value='60'/>
        \t<property><name>@root.queues</name><value>a,b</value></property>
        \t<property><name>@root.b.ordering-policy</name><value/></property>
        </configuration>""";
    String after =
        """
        <?xml version="1.0"?>
        <!-- Müller's queues 😀 -->
        <configuration>
        \t<property>
        \t  <name>@root.a.capacity</name>
        \t  <value> 70 <!-- was 30 --></value>
        \t</property> <!-- for the night -->
        \t<property>
        \t  <name>@root.a.user-limit-factor</name>
        \t  <value>2</value>
        \t</property>
        \t<!-- <property><name>@root.b.capacity</name><value>1</value></property> -->
        \t<property name="@root.b.capacity" value="30"/>
        \t<property><name>@root.queues</name><value>a,b</value></property>
        \t<property><name>@root.b.ordering-policy</name><value>fair</value></property>
        </configuration>""";
    Map<String, String> values =
        Map.of(
            C + "root.a.capacity",
            "70",
            C + "root.b.capacity",
            "30",
            C + "root.a.user-limit-factor",
            "2",
            C + "root.b.ordering-policy",
            "fair");

    ChangedFile file =
        change(before.replace("@", C).replace("\n", newLine), values).changed().get(0);

    assertThat(file.after()).isEqualTo(after.replace("@", C).replace("\n", newLine));
    assertThat(file.diff())
        .startsWith("--- file\n+++ file\n@@ -3,10 +3,14 @@\n")
        .endsWith(" </configuration>\n\\ No newline at end of file\n");
  }

  @Test
  void linesKeepTheirPlaceAndGetWhatTheScenarioSets() throws IOException {
    String lines =
        "# ours\n@root.queues=a\n@root.a.capacity = 50\n@node-locality-delay=40\n".replace("@", C);

    SchedulerFiles files =
        change(
            "cs.txt",
            lines.getBytes(StandardCharsets.UTF_8),
            C + "root.a.state: RUNNING",
            Map.of(C + "root.a.capacity", "100"));

    assertThat(files.changed().get(0).after())
        .isEqualTo(
            "# ours\n@root.queues=a\n@root.a.capacity = 100\n@root.a.state=RUNNING\n@node-locality-delay=40\n"
                .replace("@", C));
  }

  @Test
  void anotherEncodingIsDeclaredAsUtf8() throws IOException {
    String text =
        "<?xml version='1.0' encoding='UTF-16'?><!-- é --><configuration><property name='%sroot.queues' value='a'/></configuration>"
            .formatted(C);

    String after =
        change("file", text.getBytes(StandardCharsets.UTF_16), "", Map.of(C + "root.queues", "b"))
            .changed()
            .get(0)
            .after();

    assertThat(after)
        .startsWith("<?xml version='1.0' encoding='UTF-8'?><!-- é -->")
        .contains("value=\"b\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<property><name>yarn.nodemanager.admin-env</name><value>hunter2</value></property>",
        "<!-- the password is hunter2 -->"
      })
  void aFileThatMayHoldASecretIsNotCopied(String secret) throws IOException {
    String text =
        "<configuration>%s<property name='%sroot.queues' value='a'/><property name='yarn.scheduler.minimum-allocation-mb' value='1'/></configuration>"
            .formatted(secret, C);

    List<ChangedFile> files =
        change(
                text,
                Map.of(C + "root.a.capacity", "100", "yarn.scheduler.minimum-allocation-mb", "32"))
            .changed();

    assertThat(files)
        .extracting(ChangedFile::name)
        .containsExactly("capacity-scheduler.xml", "yarn-site-changes.xml");
    assertThat(files.get(0).after()).contains("root.queues", "root.a.capacity");
    assertThat(files)
        .allSatisfy(file -> assertThat(file.after() + file.diff()).doesNotContain("hunter2"));
  }

  @Test
  void anAllocationFileGetsElementsQueuesAndARoot() throws IOException {
    String before =
        """
        <allocations>
          <queue name="a"> <!-- first -->
            <weight>1</weight>
          </queue>
          <userMaxAppsDefault>5</userMaxAppsDefault>
          <queue name="b"/>
        </allocations>
        """;
    Map<String, String> values =
        Map.of(
            "allocations.root.a.weight", "2",
            "allocations.root.b.c&d.maxAMShare", "-1",
            "allocations.root.maxRunningApps", "9",
            "allocations.user.ana.b.maxRunningApps", "3",
            "allocations.userMaxAppsDefault", "10");

    assertThat(change(before, values).changed().get(0).after())
        .isEqualTo(
            """
            <allocations>
              <queue name="root">
                <queue name="a"> <!-- first -->
                  <weight>2</weight>
                </queue>
                <queue name="b">
                  <queue name="c&amp;d">
                    <maxAMShare>-1</maxAMShare>
                  </queue>
                </queue>
                <maxRunningApps>9</maxRunningApps>
              </queue>
              <userMaxAppsDefault>10</userMaxAppsDefault>
              <user name="ana.b">
                <maxRunningApps>3</maxRunningApps>
              </user>
            </allocations>
            """);
  }

  @Test
  void theUpdateNamesEachQueue() throws IOException {
    String lines = "@root.queues=a\n@root.a.queues=b\n".replace("@", C);
    Map<String, String> values =
        Map.of(
            C + "root.a.b.capacity",
            "100",
            C + "root.a.accessible-node-labels.x.capacity",
            "5",
            C + "maximum-am-resource-percent",
            "0.2");

    assertThat(change(lines, values).schedulerConfUpdate().orElseThrow())
        .isEqualToIgnoringWhitespace(
            """
            <?xml version="1.0" encoding="UTF-8"?>
            <sched-conf>
              <update-queue><queue-name>root.a</queue-name>
                <params><entry><key>accessible-node-labels.x.capacity</key><value>5</value></entry></params>
              </update-queue>
              <update-queue><queue-name>root.a.b</queue-name>
                <params><entry><key>capacity</key><value>100</value></entry></params>
              </update-queue>
              <global-updates>
                <entry><key>yarn.scheduler.capacity.maximum-am-resource-percent</key><value>0.2</value></entry>
              </global-updates>
            </sched-conf>
            """);
  }
}
