package headroom.models.capacity.placement;

import headroom.engine.input.Settings;
import headroom.engine.input.Warnings;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.ImportMark;
import headroom.models.capacity.config.QueueConfig;
import headroom.models.capacity.config.QueueKind;
import headroom.models.capacity.config.QueueTree;
import headroom.models.release.ReleaseRule;
import headroom.models.yarn.Refusal;
import headroom.models.yarn.access.RecordedPlacement;
import headroom.models.yarn.access.UserGroups;
import headroom.models.yarn.syntax.QueuePathSyntax;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Places a submission in two steps, as the ResourceManager and then the scheduler do. Between them
 * the caller checks the master's request, so an invalid one creates no queue.
 */
public final class CapacityPlacement {

  private final QueueTree tree;
  private final MappingRules rules;
  private final QueueCreation creation;
  private final QueueAccess access;
  private final RecordedPlacement recorded;
  private final Warnings warnings;

  public CapacityPlacement(
      QueueTree tree, Settings properties, Settings options, Warnings warnings) {
    this.tree = tree;
    this.warnings = warnings;
    UserGroups groups = new UserGroups(properties);
    rules = new MappingRules(tree, groups, properties, warnings);
    creation = new QueueCreation(tree);
    access = new QueueAccess(tree, groups, properties);
    recorded = new RecordedPlacement(options, groups, warnings);
  }

  /** Applies the mapping rules, the default priority and the access lists. */
  public PlacedApp place(AppSpec app) throws Refusal {
    if (!ImportMark.PLACED.isOn(app)) {
      return submit(app, rules.apply(app));
    }
    String ranIn = recordedPath(app);
    if (ranIn != null && recorded.holds(app)) {
      if (!isPlacedIn(ranIn, app)) {
        recorded.warnOfConflict(app);
      }
      QueueConfig known = tree.find(ranIn);
      return new PlacedApp(app, ranIn, ranIn, known, access.priority(app, known));
    }
    String mapped = rules.applyAgain(app, ranIn);
    if (ranIn == null && mapped != null && !QueuePathSyntax.name(mapped).equals(app.queue())) {
      recorded.warnOfMissingQueue(app, mapped);
    }
    return submit(app, mapped);
  }

  /** Returns the full path of the queue that a history names, if it takes applications here. */
  private @Nullable String recordedPath(AppSpec app) {
    QueueConfig known = tree.find(app.queue());
    if (known != null) {
      return known.isLeaf() || known.kind == QueueKind.PLAN ? known.path : null;
    }
    try {
      QueueCreation.Route route = QueueCreation.route(tree, app.queue());
      return route.start().path + "." + String.join(".", route.names());
    } catch (Refusal cannotBeCreated) {
      return null;
    }
  }

  private boolean isPlacedIn(String ranIn, AppSpec app) {
    try {
      return submit(app, rules.applyAgain(app, ranIn)).queue().equals(ranIn);
    } catch (Refusal refusal) {
      return false;
    }
  }

  private PlacedApp submit(AppSpec app, @Nullable String mapped) throws Refusal {
    String queue = Objects.requireNonNullElse(mapped, app.queue());
    // If the name asked for is the mapped leaf's, in any letter case, the ResourceManager checks
    // against whichever queue has that name. The scheduler goes by the mapped path.
    boolean keepsName =
        mapped != null && QueuePathSyntax.name(mapped).equalsIgnoreCase(app.queue());
    if (mapped != null && !tree.settings.follows(ReleaseRule.MAPPING_RULES_ENGINE)) {
      queue = byNameAlone(keepsName ? app.queue() : QueuePathSyntax.name(mapped), mapped);
    }
    QueueConfig known = tree.find(keepsName ? app.queue() : queue);
    int priority = access.priority(app, known);
    access.checkPriority(app, known, priority);
    access.checkSubmission(app, queue);
    return new PlacedApp(app, queue, mapped, known, priority);
  }

  /** Hadoop 3.3 looks a mapped queue up by its last name, and uses the path only to create it. */
  private String byNameAlone(String name, String mapped) {
    QueueConfig named = tree.find(name);
    QueueConfig parent = tree.find(QueuePathSyntax.parent(mapped));
    return named != null
        ? named.path
        : parent != null && parent.kind == QueueKind.MANAGED_PARENT ? mapped : name;
  }

  /** Returns the running leaf queue of a submission, which this may create. */
  public QueueConfig open(PlacedApp submission) throws Refusal {
    QueueConfig queue = findOrCreate(submission);
    if (!queue.isLeaf()) {
      throw new Refusal(queue.path + " is a parent queue; applications run in leaf queues");
    }
    if (queue.kind == QueueKind.MANAGED_LEAF) {
      checkMappedInto(queue, submission.mappedPath());
    }
    if (queue.isStopped()) {
      throw new Refusal("the queue " + queue.path + " is stopped");
    }
    return queue;
  }

  /** Returns the path that the mapping rules, or else the application itself, name. */
  public String intendedQueue(AppSpec app) {
    String name;
    try {
      name =
          ImportMark.PLACED.isOn(app)
              ? place(app).queue()
              : Objects.requireNonNullElse(rules.apply(app), app.queue());
    } catch (Refusal byRule) {
      name = app.queue();
    }
    QueueConfig known = tree.find(name);
    if (known != null) {
      return known.path;
    }
    QueueConfig parent = tree.find(QueuePathSyntax.parent(name));
    return parent == null
        ? QueuePathSyntax.rooted(name)
        : parent.path + "." + QueuePathSyntax.name(name);
  }

  /** Creates a leaf under each parent that allows one, to show what such leaves get. */
  public List<QueueConfig> createExamples() {
    return creation.createExamples();
  }

  private QueueConfig findOrCreate(PlacedApp submission) throws Refusal {
    QueueConfig known = tree.find(submission.queue());
    AppSpec app = submission.app();
    boolean plan = known != null && known.kind == QueueKind.PLAN;
    if (app.reservation() != null && (plan || app.queue().equals(QueuePathSyntax.DEFAULT))) {
      return reservationQueue(app.reservation(), plan ? known : null);
    }
    if (app.reservation() != null) {
      warnings.add(
          app.location(),
          "the reservation of an application is ignored unless its queue is reservable");
    }
    if (known != null) {
      return plan ? known.children().get(0) : known;
    }
    List<QueueConfig> sameName = tree.named(submission.queue());
    if (sameName.size() > 1) {
      throw new Refusal(
          "the queue name '%s' is ambiguous: it could be %s or %s"
              .formatted(submission.queue(), sameName.get(0), sameName.get(1)));
    }
    if (submission.mappedPath() == null
        && !tree.settings.follows(ReleaseRule.MAPPING_RULES_ENGINE)) {
      throw QueueCreation.unknown(submission.queue(), "");
    }
    return creation.create(submission.queue());
  }

  private QueueConfig reservationQueue(String id, @Nullable QueueConfig plan) throws Refusal {
    for (QueueConfig queue : tree.named(id)) {
      if (queue.kind == QueueKind.RESERVATION && (plan == null || plan.equals(queue.parent))) {
        return queue;
      }
    }
    throw new Refusal(
        "the reservation '" + id + "' is not active" + (plan == null ? "" : " in " + plan.path));
  }

  private void checkMappedInto(QueueConfig leaf, @Nullable String mappedPath) throws Refusal {
    if (mappedPath == null
        || !Objects.equals(tree.find(QueuePathSyntax.parent(mappedPath)), leaf.parent)) {
      throw new Refusal(
          leaf.path
              + " is an auto-created leaf, which only a mapping rule can place applications in");
    }
  }
}
