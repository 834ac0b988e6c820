package headroom.models.fair.config;

import headroom.engine.spec.AppSpec;
import headroom.engine.spec.ImportMark;
import headroom.models.release.HadoopRelease;
import headroom.models.release.ReleaseRule;
import headroom.models.yarn.Refusal;
import headroom.models.yarn.access.UserGroups;
import headroom.models.yarn.syntax.QueuePathSyntax;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the queue of a submission by the first rule that names one. */
public final class FairPlacement {
  /** What the rules need to know of the queues that exist now. */
  public interface KnownQueues {
    /** Returns whether a queue exists, and not just because a submission created it. */
    boolean isDeclared(String path);

    boolean isLeaf(String path);
  }

  private final List<PlacementRule> rules;

  FairPlacement(List<PlacementRule> rules) {
    this.rules = rules;
  }

  /** Returns the rules that a submission can reach. */
  public List<PlacementRule> rules() {
    return rules.subList(0, 1 + (int) rules.stream().takeWhile(rule -> !rule.isTerminal()).count());
  }

  /** Returns the path of a queue, which need not exist yet. */
  public String place(AppSpec app, UserGroups groups, KnownQueues queues, HadoopRelease release)
      throws Refusal {
    if (app.queue().isEmpty()) {
      throw new Refusal("it names no queue");
    }
    var submission = new Submission(app, askedQueue(app), groups, queues, release);
    for (PlacementRule rule : rules) {
      String path =
          rule.needsGroups() && groups.areUnknownFor(app)
              ? submission.recordedBy(rule)
              : submission.apply(rule);
      if (path != null) {
        // Hadoop keeps the submitted spelling if only its case differs.
        return path.equalsIgnoreCase(app.queue()) ? QueuePathSyntax.rooted(app.queue()) : path;
      }
    }
    throw new Refusal(
        "no placement rule accepts the user %s with the queue '%s'"
                .formatted(app.user(), app.queue())
            + (app.queue().equals(QueuePathSyntax.DEFAULT)
                ? ", which to Hadoop means that it names none"
                : ""));
  }

  /** What a cluster ran in the queue of the last resort counts as having named none. */
  private String askedQueue(AppSpec app) {
    if (!ImportMark.PLACED.isOn(app)) {
      return app.queue();
    }
    PlacementRule last = rules.stream().filter(PlacementRule::isTerminal).findFirst().orElseThrow();
    return last.kind() == PlacementRule.RuleKind.DEFAULT
            && last.queue().equals(QueuePathSyntax.rooted(app.queue()))
        ? QueuePathSyntax.DEFAULT
        : app.queue();
  }

  private record Submission(
      AppSpec app, String asked, UserGroups groups, KnownQueues queues, HadoopRelease release) {
    /** Returns the queue in which a cluster ran it, if a rule on groups could choose that here. */
    @Nullable String recordedBy(PlacementRule rule) {
      String path = QueuePathSyntax.rooted(app.queue());
      if (queues.isDeclared(path)) {
        return queues.isLeaf(path) ? path : null;
      }
      boolean createsIt =
          rule.kind() == PlacementRule.RuleKind.USER
              ? QueuePathSyntax.name(path).equals(QueuePathSyntax.nameFor(app.user()))
              : rule.kind() == PlacementRule.RuleKind.PRIMARY_GROUP;
      return rule.create() && createsIt ? path : null;
    }

    @Nullable String apply(PlacementRule rule) throws Refusal {
      return switch (rule.kind()) {
        case SPECIFIED -> specified(rule);
        case USER -> named(rule, app.user());
        case PRIMARY_GROUP -> named(rule, primaryGroup());
        case SECONDARY_GROUP -> anyDeclaredGroup(rule);
        case DEFAULT -> ifAllowed(rule, rule.queue());
        case REJECT -> null;
      };
    }

    private @Nullable String specified(PlacementRule rule) throws Refusal {
      if (!asked.equals(QueuePathSyntax.trim(asked))
          || asked.startsWith(".")
          || asked.endsWith(".")) {
        throw new Refusal("'" + asked + "' is not a valid queue name");
      }
      return asked.equals(QueuePathSyntax.DEFAULT)
          ? null
          : ifAllowed(rule, QueuePathSyntax.rooted(asked));
    }

    private @Nullable String named(PlacementRule rule, String userOrGroup) throws Refusal {
      String path = pathFor(rule, userOrGroup);
      return path == null ? null : ifAllowed(rule, path);
    }

    /** In spite of the rule's name, Hadoop tries the primary group too, since 3.4. */
    private @Nullable String anyDeclaredGroup(PlacementRule rule) throws Refusal {
      if (!groups.knows(app.user())) {
        throw noGroups();
      }
      int skipped = release.follows(ReleaseRule.SECONDARY_GROUP_MAY_BE_PRIMARY) ? 0 : 1;
      for (String group : groups.of(app.user()).stream().skip(skipped).toList()) {
        String path = pathFor(rule, group);
        if (path != null && queues.isDeclared(path)) {
          return path;
        }
      }
      return null;
    }

    private @Nullable String pathFor(PlacementRule rule, String userOrGroup) throws Refusal {
      String name = QueuePathSyntax.nameFor(QueuePathSyntax.trim(userOrGroup));
      if (rule.parent() == null) {
        return QueuePathSyntax.rooted(name);
      }
      String parent = apply(rule.parent());
      return parent == null || queues.isLeaf(parent) ? null : parent + "." + name;
    }

    private @Nullable String ifAllowed(PlacementRule rule, String path) {
      return rule.create() || queues.isDeclared(path) ? path : null;
    }

    private String primaryGroup() throws Refusal {
      return groups.of(app.user()).stream().findFirst().orElseThrow(this::noGroups);
    }

    private Refusal noGroups() {
      return new Refusal(
          "a placement rule needs the groups of the user %s, which %s does not give"
              .formatted(app.user(), UserGroups.MAPPING));
    }
  }
}
