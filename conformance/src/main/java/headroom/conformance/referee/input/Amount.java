package headroom.conformance.referee.input;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.TreeMap;

/** The resources of a node or a request, as written. */
public record Amount(long memoryMb, int vcores, Map<String, Long> other) {
  static Amount of(long memoryMb, JsonNode holder) {
    Map<String, Long> other = new TreeMap<>();
    holder
        .path("resources")
        .properties()
        .forEach(type -> other.put(type.getKey(), type.getValue().asLong()));
    return new Amount(memoryMb, holder.path("vcores").asInt(1), other);
  }
}
