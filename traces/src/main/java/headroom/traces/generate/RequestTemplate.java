package headroom.traces.generate;

import headroom.engine.input.Setting;
import headroom.engine.spec.Size;
import headroom.traces.io.Amounts;
import headroom.traces.io.Block;
import headroom.traces.io.InputLimits;
import java.util.Map;
import org.apache.commons.math3.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The size and label of a generated master or stage. */
final class RequestTemplate {
  private static final double DEFAULT_MEMORY_MB = 1024;

  private final Draw memoryMb;
  private final Draw vcores;
  private final Map<String, Long> milliOthers;
  private final @Nullable String label;

  RequestTemplate(Block block, RandomGenerator random) {
    memoryMb = Draw.read(block, "memory", Draw.Unit.MB, DEFAULT_MEMORY_MB, random);
    vcores = Draw.read(block, "vcores", Draw.Unit.upTo(InputLimits.VCORES), 1, random);
    milliOthers = Amounts.resources(block);
    label = block.find("label").map(Setting::value).orElse(null);
  }

  Size drawSize() {
    long milliVcores = vcores.nextThousandths();
    return new Size(
        Math.max(1, memoryMb.nextWhole()),
        milliVcores == 0 ? Size.MILLI : milliVcores,
        milliOthers);
  }

  @Nullable String label() {
    return label;
  }
}
