package headroom.conformance.referee.input;

import com.fasterxml.jackson.databind.JsonNode;
import headroom.engine.spec.Size;
import java.util.Map;
import java.util.TreeMap;

/** The resources of a node or a request, as written. */
public record Amount(long memoryMb, int vcores, Map<String, Long> other) {
  /** Rounds fractions up, since YARN counts wholes. */
  public static Amount of(Size size) {
    Map<String, Long> other = new TreeMap<>();
    size.milliOthers().forEach((type, milli) -> other.put(type, wholes(milli)));
    return new Amount(size.memoryMb(), (int) wholes(size.milliVcores()), other);
  }

  private static long wholes(long thousandths) {
    return (thousandths + Size.MILLI - 1) / Size.MILLI;
  }

  static Amount of(long memoryMb, JsonNode holder) {
    Map<String, Long> other = new TreeMap<>();
    holder
        .path("resources")
        .properties()
        .forEach(type -> other.put(type.getKey(), type.getValue().asLong()));
    return new Amount(memoryMb, holder.path("vcores").asInt(1), other);
  }
}
