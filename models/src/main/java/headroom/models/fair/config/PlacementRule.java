package headroom.models.fair.config;

import headroom.models.yarn.syntax.QueuePathSyntax;
import org.jspecify.annotations.Nullable;

/**
 * One rule of a placement policy.
 *
 * @param create whether it may name a queue that is not declared
 * @param queue the path that a default rule names
 * @param parent the rule that chooses the parent of its queue, if that is not the root
 */
public record PlacementRule(
    RuleKind kind, boolean create, String queue, @Nullable PlacementRule parent) {

  /** What chooses the name of the queue. */
  public enum RuleKind {
    SPECIFIED,
    USER,
    PRIMARY_GROUP,
    SECONDARY_GROUP,
    DEFAULT,
    REJECT
  }

  static PlacementRule of(RuleKind kind, boolean create) {
    return new PlacementRule(kind, create, QueuePathSyntax.rooted(QueuePathSyntax.DEFAULT), null);
  }

  public boolean needsGroups() {
    return kind == RuleKind.PRIMARY_GROUP
        || kind == RuleKind.SECONDARY_GROUP
        || (parent != null && parent.needsGroups());
  }

  /** Returns whether Hadoop takes it for granted that no submission gets past this rule. */
  public boolean isTerminal() {
    boolean alone =
        switch (kind) {
          case SPECIFIED, SECONDARY_GROUP -> false;
          case USER, PRIMARY_GROUP, DEFAULT -> create;
          case REJECT -> true;
        };
    return alone && (parent == null || parent.isTerminal());
  }
}
