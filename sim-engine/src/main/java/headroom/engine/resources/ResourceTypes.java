package headroom.engine.resources;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Units;
import headroom.engine.spec.Size;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * The meaning of each position in a {@link Resources}.
 *
 * @param names {@code memory-mb}, {@code vcores}, then the others
 * @param unitsPerWhole for all types but memory: 1, or 1000 where a model counts thousandths
 */
public record ResourceTypes(List<String> names, int unitsPerWhole) {
  public static final String MEMORY = "memory-mb";
  public static final String VCORES = "vcores";

  /** Returns memory, vcores and the given others. */
  public static ResourceTypes with(Collection<String> others, int unitsPerWhole) {
    return new ResourceTypes(
        Stream.concat(Stream.of(MEMORY, VCORES), others.stream()).distinct().toList(),
        unitsPerWhole);
  }

  public int count() {
    return names.size();
  }

  public Resources zero() {
    return Resources.generate(count(), type -> 0);
  }

  /** Returns an amount in the user's units: MiB, cores, GPUs. */
  public double inWholes(int type, long amount) {
    return type == Resources.MEMORY ? (double) amount : (double) amount / unitsPerWhole;
  }

  /** Returns an amount for people to read: "2,048 MiB", "4 vcores". */
  public String format(int type, long amount) {
    if (type == Resources.MEMORY) {
      return Units.formatMb(amount);
    }
    double wholes = inWholes(type, amount);
    return Units.formatNumber(wholes)
        + " "
        + (type == Resources.VCORES && wholes == 1 ? "vcore" : names.get(type));
  }

  /** Converts a written size. Where the model counts wholes, a fraction rounds up. */
  public Resources convert(Size size, Location location) {
    for (String name : size.milliOthers().keySet()) {
      if (!names.contains(name)) {
        throw new InputException(
            location,
            "the resource '" + name + "' is not declared",
            "add it to yarn.resource-types in resource-types.xml, and list that file under config");
      }
    }
    return Resources.generate(
        count(),
        type ->
            switch (type) {
              case Resources.MEMORY -> size.memoryMb();
              case Resources.VCORES -> inUnits(size.milliVcores());
              default -> inUnits(size.milliOthers().getOrDefault(names.get(type), 0L));
            });
  }

  private long inUnits(long thousandths) {
    return -Math.floorDiv(-thousandths, Size.MILLI / unitsPerWhole);
  }
}
