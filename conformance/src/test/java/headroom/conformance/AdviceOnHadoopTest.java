package headroom.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.conformance.cases.Families;
import headroom.conformance.cases.Family;
import headroom.planner.advise.AdvisedFiles;
import headroom.planner.advise.Adviser;
import headroom.planner.advise.TriedChange;
import headroom.planner.run.Progress;
import headroom.planner.run.RunSpec;
import headroom.planner.run.Runner;
import headroom.planner.run.Target;
import headroom.planner.sweep.LocalEngine;
import headroom.planner.sweep.Sweep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import javax.xml.bind.JAXB;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacitySchedulerConfiguration;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.conf.ConfigurationUpdateAssembler;
import org.apache.hadoop.yarn.webapp.dao.SchedConfUpdateInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@code advise} writes, put to the real scheduler. */
class AdviceOnHadoopTest {
  @TempDir Path folder;

  private static TriedChange best(Path scenario, List<Target> targets, int runs) {
    return Adviser.advise(
            RunSpec.load(scenario),
            targets,
            OptionalInt.of(runs),
            new Sweep(new LocalEngine(), Progress.NONE))
        .bestSettings()
        .orElseThrow();
  }

  @Test
  void hadoopMeetsTheTargetsWithTheAdviceAndNotWithout() throws IOException {
    TuningProblem problem = TuningProblem.write(3, folder);
    TriedChange best = best(problem.scenario(), problem.targets(), 400);

    assertThat(problem.metOnHadoop(Map.of())).isLessThan(problem.targets().size());
    assertThat(problem.metOnHadoop(best.change().values())).isEqualTo(problem.targets().size());
  }

  static List<Family> families() {
    return Families.SMALL.stream().filter(f -> !f.name().startsWith("fifo")).toList();
  }

  @ParameterizedTest
  @MethodSource("families")
  void theWrittenFilesRunAsTheChangeDid(Family family) throws IOException {
    Path scenario = family.write(1, folder);
    TriedChange best = best(scenario, List.of(), 50);
    System.err.println("ADV " + family + " " + best.gain() + " " + best.change().values());

    TuningProblem.adopt(scenario, best.change().values());

    assertThat(Runner.summary(RunSpec.load(scenario)).cluster().values())
        .isEqualTo(best.summary().cluster().values());
    assertThat(SideBySide.differences(scenario)).isEmpty();
  }

  @Test
  void hadoopReadsTheBodyOfThePut() throws IOException {
    String prefix = "yarn.scheduler.capacity.";
    Map<String, String> values =
        Map.of(
            prefix + "root.etl.accessible-node-labels.x.capacity",
            "5",
            prefix + "root.adhoc.maximum-capacity",
            "90",
            prefix + "maximum-am-resource-percent",
            "0.25");
    new AdvisedFiles(RunSpec.load(Main.family("capacity-basic").write(1, folder)), values)
        .write(folder);

    var update =
        JAXB.unmarshal(
            folder.resolve("advised/scheduler-conf-update.xml").toFile(),
            SchedConfUpdateInfo.class);

    assertThat(
            ConfigurationUpdateAssembler.constructKeyValueConfUpdate(
                new CapacitySchedulerConfiguration(), update))
        .isEqualTo(values);
  }
}
