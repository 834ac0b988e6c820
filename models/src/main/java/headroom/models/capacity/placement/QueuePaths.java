package headroom.models.capacity.placement;

import java.util.List;

/** Takes dotted queue paths apart. */
final class QueuePaths {
  private QueuePaths() {}

  /** Returns what follows the last dot. */
  static String name(String path) {
    return path.substring(path.lastIndexOf('.') + 1);
  }

  /** Returns what precedes the last dot; empty if there is none. */
  static String parent(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('.')));
  }

  static List<String> parts(String path) {
    return List.of(path.split("\\.", -1));
  }

  static boolean hasEmptyPart(String path) {
    return parts(path).stream().anyMatch(String::isBlank);
  }
}
