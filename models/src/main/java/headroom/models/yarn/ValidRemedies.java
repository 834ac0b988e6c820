package headroom.models.yarn;

import headroom.engine.waits.Limit;
import headroom.engine.waits.WaitExplainer;
import headroom.engine.waits.WaitGroup;
import headroom.engine.waits.WaitReason;
import headroom.models.release.ValidSettings;

/** Passes on a scheduler's explanations without the remedies that the user's release lacks. */
record ValidRemedies(WaitExplainer explainer, ValidSettings valid) implements WaitExplainer {
  @Override
  public WaitReason reasonFor(WaitGroup group) {
    return explainer.reasonFor(group);
  }

  @Override
  public Limit describe(WaitGroup group, WaitReason reason) {
    Limit limit = explainer.describe(group, reason);
    return new Limit(
        limit.scope(),
        limit.arithmetic(),
        limit.operands(),
        limit.sources(),
        limit.remedies().stream().filter(valid::allows).toList());
  }
}
