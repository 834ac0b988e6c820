package headroom.traces.importers;

import static org.assertj.core.api.Assertions.assertThat;

import headroom.engine.spec.AppSpec;
import headroom.engine.spec.ImportMark;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.traces.Fixtures;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Containers have the size that Spark's and MapReduce's own rules give them. */
class ContainerSizesTest {
  private static final String OFF_HEAP = " memory.offHeap.enabled=true memory.offHeap.size=8g";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    // Off-heap memory counts from 3.0, PySpark's from 2.4, and only in Python.
    "2.4.8, executor.memory=4g executor.memoryOverhead=9g" + OFF_HEAP + ", 13312",
    "3.0.0, executor.memory=4g executor.memoryOverhead=9g" + OFF_HEAP + ", 21504",
    "3.5.5, memory.offHeap.enabled=true memory.offHeap.size=2097153, 1410",
    "3.5.5, memory.offHeap.size=8g, 1408",
    "2.3.4, yarn.isPython=true executor.pyspark.memory=1g, 1408",
    "2.4.8, yarn.isPython=true executor.pyspark.memory=1g, 2432",
    "2.4.8, executor.pyspark.memory=1g, 1408",
    // The factor can be set from 3.3, and the least overhead from 4.0.
    "3.2.4, executor.memory=10g executor.memoryOverheadFactor=0.5, 11264",
    "3.3.0, executor.memory=10g executor.memoryOverheadFactor=0.5, 15360",
    "3.5.5, executor.minMemoryOverhead=1g, 1408",
    "4.0.0, executor.minMemoryOverhead=1g, 2048",
    "2.2.0, yarn.executor.memoryOverhead=1000, 2024",
    "3.5.5, yarn.executor.memoryOverhead=1000 executor.memoryOverhead=500, 1524",
    // 4,743 MiB and 18.75% are 5,632.
    "3.5.5, executor.memory=4743M yarn.executor.memoryOverheadFactor=0.1875, 5632",
    "3.3.0-amzn-0, executor.memory=4743M, 5632",
    "3.3.0-amzn-0, executor.memory=4743M executor.memoryOverheadFactor=0.1, 5217",
    // Mesos has an overhead of its own, adds nothing else, and takes a bare number for bytes.
    "3.5.5, master=mesos://m executor.memory=4g mesos.executor.memoryOverhead=4096, 8192",
    "3.5.5, master=mesos://m executor.memory=4g executor.memoryOverhead=2g" + OFF_HEAP + ", 4505",
    "3.5.5, master=mesos://m executor.memory=4294967296, 4505",
    "3.5.5, master=yarn executor.memory=4096, 4505"
  })
  void executorsFollowTheirReleaseAndVendor(String version, String properties, long mb) {
    assertThat(spark(version, properties).stages().get(0).size()).isEqualTo(Size.of(mb, 4));
  }

  @ParameterizedTest
  @CsvSource({
    "submit.deployMode=cluster driver.memory=10g driver.memoryOverheadFactor=0.5, 15360",
    "submit.deployMode=client driver.memory=10g, 896",
    "submit.deployMode=client yarn.am.memory=10g yarn.am.memoryOverheadFactor=0.5, 11264",
    "submit.deployMode=client yarn.am.memoryOverhead=1g, 1536",
    "submit.deployMode=client yarn.unmanagedAM.enabled=true, 1",
    "submit.deployMode=cluster yarn.unmanagedAM.enabled=true, 1408",
    "master=mesos://m submit.deployMode=client, 1",
    "master=mesos://m submit.deployMode=cluster mesos.driver.memoryOverhead=1000, 2024"
  })
  void theMasterFollowsTheDeployMode(String properties, long mb) {
    assertThat(spark("3.5.5", properties).master().size()).isEqualTo(Size.of(mb, 1));
  }

  @Test
  void yarnIsAskedForDevicesAndItsOwnResourceTypes() {
    AppSpec app =
        spark(
            "3.5.5",
            "submit.deployMode=cluster executor.resource.fpga.amount=1 executor.resource.tpu.amount=8"
                + " yarn.executor.resource.licence.amount=2 driver.resource.gpu.amount=1"
                + " yarn.resourceGpuDeviceName=a100 yarn.am.resource.licence.amount=1");
    assertThat(app.stages().get(0).size().milliOthers())
        .isEqualTo(Map.of("yarn.io/fpga", 1000L, "licence", 2000L));
    assertThat(app.master().size().milliOthers()).isEqualTo(Map.of("a100", 1000L));
  }

  @Test
  void aProfileKeepsTheDefaultOverheadButNotTheDefaultResources() {
    String log =
        SparkLogs.start("3.5.5", "a", 0, "executor.memory=10g executor.resource.gpu.amount=1")
            + """
            {"Event":"SparkListenerResourceProfileAdded","Resource Profile Id":1,\
            "Executor Resource Requests":{"memory":{"Amount":2048},"offHeap":{"Amount":512},\
            "tpu":{"Amount":2.0,"Discovery Script":"hunter2"}}}
            """
            + SparkLogs.executor(1, 5000, 2, 1)
            + SparkLogs.end(60_000);
    // Off-heap memory is not enabled.
    assertThat(Imported.text(folder, log).apps().get(0).stages().get(0).size())
        .isEqualTo(new Size(2048 + 1024, 2000, Map.of("tpu", 2000L)));
  }

  @Test
  void aMesosRoleIsTheQueue() {
    assertThat(spark("3.5.5", "master=mesos://m mesos.role=etl yarn.queue=x").queue())
        .isEqualTo("etl");
  }

  @ParameterizedTest
  @CsvSource({
    "mapred.child.java.opts=-Xmx6g, 7680",
    "mapred.child.java.opts=-Xmx6g;mapreduce.map.java.opts=-Xmx1g -Xmx2097152k, 2560",
    "mapreduce.admin.map.child.java.opts=-Xmx1073741824;mapreduce.map.memory.mb=-1, 1280",
    "mapreduce.map.java.opts=-Dx=-Xmx6g, 1024",
    "mapreduce.map.java.opts=-Xmx4096m;mapreduce.job.heap.memory-mb.ratio=0.5, 8192",
    "mapreduce.map.java.opts=-Xmx4096m;mapreduce.map.memory.mb=2048, 2048",
    "mapreduce.map.memory.mb=2048;mapreduce.map.resource.memory-mb=8192, 8192",
    "mapreduce.map.resource.memory=8Gi, 8192",
    "mapreduce.map.resource.memory=8G, 7629"
  })
  void mapsFollowHadoopsOrderOfProperties(String properties, long mb) {
    assertThat(job(properties).stages().get(0).size()).isEqualTo(Size.of(mb, 1));
  }

  @Test
  void aJobHasItsResourcesLabelsAndPriority() {
    AppSpec job =
        job(
            "mapreduce.map.cpu.vcores=2;mapreduce.map.resource.vcores=4;"
                + "mapreduce.map.resource.yarn.io/gpu=1;yarn.app.mapreduce.am.resource.mb=1536;"
                + "yarn.app.mapreduce.am.resource.memory-mb=4096;"
                + "yarn.app.mapreduce.am.resource.cpu-vcores=2;mapreduce.job.priority=HIGH;"
                + "mapreduce.job.node-label-expression=big;"
                + "mapreduce.reduce.node-label-expression=ssd");
    assertThat(job.stages().get(0).size()).isEqualTo(new Size(1024, 4000, Map.of(Apps.GPU, 1000L)));
    assertThat(job.master().size()).isEqualTo(Size.of(4096, 2));
    assertThat(job.master().label()).isEqualTo("big");
    assertThat(job.stages()).extracting(StageSpec::label).containsExactly("big", "ssd");
    assertThat(job.priority()).isEqualTo(4);
    assertThat(job("mapreduce.job.priority=7").priority()).isEqualTo(7);
  }

  @Test
  void onlyTheConfigurationTellsAJobsVcores() {
    AppSpec alone = Imported.text(folder, Samples.text("jhist.txt")).apps().get(0);
    assertThat(ImportMark.allOn(alone)).containsOnly(ImportMark.PLACED, ImportMark.UNKNOWN_VCORES);
    assertThat(ImportMark.allOn(job("a=b"))).containsOnly(ImportMark.PLACED);
  }

  private AppSpec spark(String version, String properties) {
    return Imported.text(folder, SparkLogs.whole(version, "a", properties)).apps().get(0);
  }

  private AppSpec job(String properties) {
    String xml =
        Arrays.stream(properties.split(";"))
            .map(property -> property.replaceFirst("=", "</name><value>"))
            .map(property -> "<property><name>" + property + "</value></property>")
            .collect(Collectors.joining("", "<configuration>", "</configuration>"));
    Fixtures.write(folder, "job_1_0001_conf.xml", xml);
    return Imported.text(folder, Samples.text("jhist.txt")).apps().get(0);
  }
}
