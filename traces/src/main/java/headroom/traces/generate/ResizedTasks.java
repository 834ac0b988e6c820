package headroom.traces.generate;

import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.input.Units;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.Size;
import headroom.engine.spec.StageSpec;
import headroom.engine.spec.Workload;
import headroom.traces.io.Amounts;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Applies the scenario's {@code resize}: tasks that ask for one amount of memory ask for another.
 */
public final class ResizedTasks {
  public static final String OPTION = "resize";

  private final Map<Long, Long> newMbByOldMb = new TreeMap<>();

  private ResizedTasks(Setting resize) {
    for (String pair : resize.asList()) {
      String[] amounts = pair.split(":", -1);
      if (amounts.length != 2) {
        throw resize.invalid(
            "is not a list of FROM:TO", "write amounts of memory, such as 10GiB:8GiB");
      }
      newMbByOldMb.put(mb(resize, amounts[0]), mb(resize, amounts[1]));
    }
  }

  public static Workload applyTo(Workload workload, Settings options) {
    return options
        .find(OPTION)
        .map(resize -> workload.map(new ResizedTasks(resize)::resized))
        .orElse(workload);
  }

  /** Returns "tasks of 8,192 MiB instead of 10,240 MiB". */
  public static String inWords(String value) {
    return new ResizedTasks(new Setting(OPTION, value, Location.of(OPTION)))
        .newMbByOldMb.entrySet().stream()
            .map(
                sizes ->
                    Units.formatMb(sizes.getValue())
                        + " instead of "
                        + Units.formatMb(sizes.getKey()))
            .collect(Collectors.joining(", and of ", "tasks of ", ""));
  }

  private static long mb(Setting resize, String amount) {
    return Amounts.memoryMb(new Setting(OPTION, amount.strip(), resize.location()));
  }

  private AppSpec resized(AppSpec app) {
    return app.withWork(app.master(), app.stages().stream().map(this::resized).toList());
  }

  private StageSpec resized(StageSpec stage) {
    Size size = stage.size();
    Long newMb = newMbByOldMb.get(size.memoryMb());
    return newMb == null
        ? stage
        : stage.withRequest(new Size(newMb, size.milliVcores(), size.milliOthers()), stage.label());
  }
}
