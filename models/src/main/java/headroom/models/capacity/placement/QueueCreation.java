package headroom.models.capacity.placement;

import headroom.engine.QueueView;
import headroom.models.capacity.config.QueueConfig;
import headroom.models.capacity.config.QueueKind;
import headroom.models.capacity.config.QueueTree;
import headroom.models.yarn.Refusal;
import headroom.models.yarn.syntax.QueuePathSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Creates the queue that a submission names, and its missing parents, where that is enabled. */
record QueueCreation(QueueTree tree) {
  /** The nearest queue that exists above a path, and the names that lead from it to the leaf. */
  record Route(QueueConfig start, List<String> names) {
    /** Returns the kind of queue that the name at a position would be created as. */
    QueueKind kind(int position) {
      if (start.kind == QueueKind.MANAGED_PARENT) {
        return QueueKind.MANAGED_LEAF;
      }
      return position == names.size() - 1 ? QueueKind.DYNAMIC_LEAF : QueueKind.DYNAMIC_PARENT;
    }
  }

  QueueConfig create(String path) throws Refusal {
    Route route = route(tree, path);
    QueueConfig queue = route.start;
    for (int position = 0; position < route.names.size(); position++) {
      String name = route.names.get(position);
      // A path that begins with a short name may lead to a queue that exists.
      QueueConfig existing = tree.find(queue.path + "." + name);
      queue = existing != null ? existing : tree.create(queue, name, route.kind(position));
    }
    return queue;
  }

  /** Creates a leaf under each parent that allows one. */
  List<QueueConfig> createExamples() {
    List<QueueConfig> examples = new ArrayList<>();
    for (QueueConfig parent : List.copyOf(tree.queues())) {
      try {
        examples.add(create(parent.path + "." + QueueView.EXAMPLE));
      } catch (Refusal refusal) {
        // This queue has no children but those that are configured.
      }
    }
    return examples;
  }

  /** Returns the queues that have to be created for a path, if they may be. */
  static Route route(QueueTree tree, String path) throws Refusal {
    List<String> parts = QueuePathSyntax.parts(path);
    if (!QueuePathSyntax.hasEmptyPart(path) && parts.size() <= QueueTree.MOST_LEVELS) {
      for (int existing = parts.size() - 1; existing > 0; existing--) {
        QueueConfig start = tree.find(String.join(".", parts.subList(0, existing)));
        if (start != null) {
          return checked(new Route(start, parts.subList(existing, parts.size())), path);
        }
      }
    }
    throw unknown(path, "");
  }

  private static Route checked(Route route, String path) throws Refusal {
    if (route.start.kind == QueueKind.MANAGED_PARENT && route.names.size() == 1) {
      return route;
    }
    if (!route.start.createsDynamicQueues()) {
      throw unknown(path, ", and " + route.start.path + " does not create queues");
    }
    int depth = route.names.size();
    QueueConfig configured = route.start;
    for (; configured.kind.isDynamic(); depth++) {
      configured = Objects.requireNonNull(configured.parent);
    }
    if (depth > configured.properties.maximumCreationDepth()) {
      throw unknown(
          path,
          ", and it lies deeper below "
              + configured.path
              + " than auto-queue-creation-v2.maximum-queue-depth allows");
    }
    return route;
  }

  static Refusal unknown(String path, String reason) {
    return new Refusal("there is no queue '" + path + "'" + reason);
  }
}
