package headroom.planner.migrate;

import headroom.models.fair.config.QueueSettings;
import headroom.models.yarn.syntax.QueuePathSyntax;
import java.util.List;
import java.util.stream.Stream;

/**
 * A queue of the Fair Scheduler that is to be translated.
 *
 * @param children in the order of the file
 */
record SourceQueue(QueueSettings settings, boolean isParent, List<SourceQueue> children) {
  String path() {
    return settings.path();
  }

  String name() {
    return QueuePathSyntax.name(path());
  }

  /** Returns it and all below it, each before its children. */
  Stream<SourceQueue> andBelow() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(SourceQueue::andBelow));
  }
}
