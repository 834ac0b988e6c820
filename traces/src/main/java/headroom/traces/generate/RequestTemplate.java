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
    memoryMb =
        block
            .tree("memory")
            .map(tree -> Draw.read(tree, Draw.Unit.MB, random))
            .orElse(Draw.constant(DEFAULT_MEMORY_MB));
    vcores =
        block
            .tree("vcores")
            .map(tree -> Draw.read(tree, Draw.Unit.upTo(InputLimits.VCORES), random))
            .orElse(Draw.constant(1));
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
