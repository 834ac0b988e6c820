package headroom.traces.init;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Warnings;
import headroom.engine.spec.Size;
import headroom.traces.io.Amounts;
import headroom.traces.io.InputLimits;
import headroom.traces.io.JsonTree;
import headroom.traces.io.LimitedReader;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * Reads the node lists of Alibaba's traces: 2023's with GPUs, and 2018's {@code machine_meta.csv}.
 */
final class AlibabaNodes {
  private static final List<String> GPU_HEADER = List.of("sn", "cpu_milli", "memory_mib", "gpu");
  private static final int META_COLUMNS = 7;
  private static final long ASSUMED_MACHINE_MB = 512 << 10;

  private AlibabaNodes() {}

  static void read(LimitedReader text, String file, NodeCensus census, Warnings warnings)
      throws IOException {
    try (JsonParser csv = new CsvFactory().createParser(text)) {
      boolean withGpus = false;
      while (csv.nextToken() != null) {
        SettingTree line = JsonTree.readValue(csv, file);
        text.startPart(line.location());
        List<String> row = line.children().stream().map(cell -> cell.text().strip()).toList();
        if (row.size() >= GPU_HEADER.size()
            && row.subList(0, GPU_HEADER.size()).equals(GPU_HEADER)) {
          withGpus = true;
        } else if (withGpus && row.size() >= GPU_HEADER.size()) {
          census.add(row.get(0), gpuMachine(row, line.location()), line.location());
        } else if (row.size() == META_COLUMNS && row.get(0).startsWith("m_")) {
          census.add(row.get(0), metaMachine(row, line.location()), line.location());
          warnings.add(
              Location.of(file),
              "Alibaba gives memory in percent of a machine, which is taken to have 512 GiB");
        } else if (!String.join("", row).isEmpty()) {
          throw notANodeList(line.location());
        }
      }
    } catch (JsonProcessingException e) {
      throw notANodeList(Location.of(file));
    }
  }

  private static Machine gpuMachine(List<String> row, Location location) {
    long milliVcores =
        Amounts.whole(
            new Setting("cpu_milli", row.get(1), location), 0, InputLimits.VCORES * Size.MILLI);
    long memoryMb = Amounts.memoryMb(new Setting("memory_mib", row.get(2), location));
    long milliGpus =
        Amounts.thousandths(new Setting("gpu", row.get(3), location), InputLimits.RESOURCE_AMOUNT);
    return new Machine(
        new Size(
            memoryMb, milliVcores, milliGpus == 0 ? Map.of() : Map.of(NodeDump.GPU, milliGpus)),
        "");
  }

  private static Machine metaMachine(List<String> row, Location location) {
    long vcores =
        Amounts.whole(new Setting("cpu_num", row.get(4), location), 0, InputLimits.VCORES);
    double percent = Amounts.number(new Setting("mem_size", row.get(5), location), 0, 100);
    return new Machine(Size.of(Math.round(ASSUMED_MACHINE_MB * percent / 100), vcores), "");
  }

  private static InputException notANodeList(Location location) {
    return new InputException(
        location,
        "this is not a list of nodes",
        "give the answer of /ws/v1/cluster/nodes (JSON or XML), or a node file of SLS or Alibaba");
  }
}
