package headroom.models.fair.queues;

import headroom.engine.QueueView;
import headroom.engine.input.Location;
import headroom.engine.input.Warnings;
import headroom.models.fair.config.AllocationFile;
import headroom.models.fair.config.FairPlacement;
import headroom.models.fair.config.Policy;
import headroom.models.fair.config.QueueSettings;
import headroom.models.release.HadoopRelease;
import headroom.models.release.ReleaseRule;
import headroom.models.yarn.Refusal;
import headroom.models.yarn.syntax.QueuePathSyntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The tree of queues: those that are declared, and those that submissions create. */
public final class FairQueues implements FairPlacement.KnownQueues {
  private static final String DEFAULT_PATH = QueuePathSyntax.rooted(QueuePathSyntax.DEFAULT);

  public final FairParent root;

  /** In order of creation. */
  public final List<FairLeaf> leaves = new ArrayList<>();

  private final FairContext context;
  private final AllocationFile allocations;
  private final Map<String, FairQueue> byPath = new HashMap<>();

  private final boolean hasBuiltInDefault;
  private boolean clusterChanged;
  private int version;

  public FairQueues(
      FairContext context, AllocationFile allocations, HadoopRelease release, Warnings warnings) {
    this.context = context;
    this.allocations = allocations;

    root = new FairParent(context, allocations.queue(QueuePathSyntax.ROOT, null), null);
    byPath.put(QueuePathSyntax.ROOT, root);
    hasBuiltInDefault = !release.follows(ReleaseRule.NO_BUILT_IN_DEFAULT_QUEUE);
    if (hasBuiltInDefault && !allocations.isParent(DEFAULT_PATH)) {
      addBuiltInDefault();
    }
    declare(false, warnings);
    declare(true, warnings);
  }

  @Nullable FairQueue find(String path) {
    return byPath.get(path);
  }

  @Override
  public boolean isDeclared(String path) {
    FairQueue queue = byPath.get(path);
    return queue != null
        && (queue.settings.declared()
            || queue.parent == null
            || (hasBuiltInDefault && path.equals(DEFAULT_PATH)));
  }

  @Override
  public boolean isLeaf(String path) {
    return byPath.get(path) instanceof FairLeaf;
  }

  /** Returns a leaf, after creating it and its ancestors if need be. */
  FairLeaf leaf(String path) throws Refusal {
    if (obtain(path, false) instanceof FairLeaf leaf) {
      return leaf;
    }
    throw new Refusal(path + " is not a leaf queue");
  }

  /** Creates a leaf under each parent that has no children, and so exists for such leaves. */
  public List<FairLeaf> createExamples() {
    List<FairLeaf> examples = new ArrayList<>();
    for (FairQueue queue : new TreeMap<>(byPath).values()) {
      if (queue instanceof FairParent parent && parent.children.isEmpty()) {
        try {
          examples.add(leaf(parent.path() + "." + QueueView.EXAMPLE));
        } catch (Refusal refusal) {
          // The default policy is not allowed there, so submissions create none either.
        }
      }
    }
    return examples;
  }

  /** Returns a number that rises when a queue is created or the cluster changes. */
  public int version() {
    return version;
  }

  /** Notes that a node joined or left. Many may at once, so the work waits for {@link #settle}. */
  public void clusterChanged() {
    clusterChanged = true;
    version++;
  }

  /** Brings maximums, sort keys and smallest requests up to date with the cluster. */
  public void settle() {
    if (clusterChanged) {
      clusterChanged = false;
      root.refresh();
    }
  }

  /** Hadoop makes it before it reads the file, so it comes first and no policy can keep it out. */
  private void addBuiltInDefault() {
    QueueSettings settings = allocations.queue(DEFAULT_PATH, root.settings);
    add(
        root,
        root.settings.policy().allowsChild(settings.policy())
            ? settings
            : settings.withPolicy(Policy.FAIR),
        false);
  }

  private void declare(boolean parents, Warnings warnings) {
    // Hadoop creates them in hash order, which breaks some ties and is the same on every JVM.
    Map<String, Location> declared = new HashMap<>();
    allocations
        .declaredQueues()
        .forEach(
            (path, location) -> {
              if (allocations.isParent(path) == parents) {
                declared.put(path, location);
              }
            });
    declared.forEach(
        (path, location) -> {
          try {
            obtain(path, parents);
          } catch (Refusal refusal) {
            warnings.add(
                location,
                refusal.getMessage() + "; as in Hadoop, what is submitted there is rejected");
          }
        });
  }

  private FairQueue obtain(String path, boolean asParent) throws Refusal {
    FairQueue queue = byPath.get(path);
    if (queue != null) {
      return queue;
    }
    if (!(obtain(QueuePathSyntax.parent(path), true) instanceof FairParent parent)) {
      throw new Refusal(
          path
              + " cannot be created, because "
              + QueuePathSyntax.parent(path)
              + " is a leaf queue");
    }
    QueueSettings settings = allocations.queue(path, parent.settings);
    checkPolicy(settings, parent.settings, asParent);
    return add(parent, settings, asParent);
  }

  private FairQueue add(FairParent parent, QueueSettings settings, boolean asParent) {
    FairQueue queue =
        asParent
            ? new FairParent(context, settings, parent)
            : new FairLeaf(context, settings, parent);
    parent.addChild(queue);
    byPath.put(settings.path(), queue);
    version++;
    if (queue instanceof FairLeaf leaf) {
      leaves.add(leaf);
    }
    return queue;
  }

  private static void checkPolicy(QueueSettings queue, QueueSettings parent, boolean asParent)
      throws Refusal {
    if (!parent.policy().allowsChild(queue.policy())) {
      throw new Refusal(
          "%s is not created, because its policy %s is not allowed under the policy %s of %s"
              .formatted(
                  queue.path(), queue.policy().label(), parent.policy().label(), parent.path()));
    }
    if (asParent && queue.policy() == Policy.FIFO) {
      throw new Refusal(
          queue.path() + " is not created, because only a leaf queue may have the policy fifo");
    }
  }
}
