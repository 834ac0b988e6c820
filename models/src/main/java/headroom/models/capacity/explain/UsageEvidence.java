package headroom.models.capacity.explain;

import static headroom.models.capacity.config.QueueProperty.MAXIMUM_CAPACITY;
import static headroom.models.capacity.config.QueueProperty.USER_LIMIT_FACTOR;
import static headroom.models.capacity.config.QueueProperty.USER_LIMIT_PERCENT;

import headroom.engine.cluster.Request;
import headroom.engine.resources.MutableResources;
import headroom.engine.resources.Resources;
import headroom.engine.waits.Limit;
import headroom.engine.waits.Source;
import headroom.models.capacity.config.QueueProperty;
import headroom.models.capacity.explain.BindingLimits.Binding;
import headroom.models.capacity.limits.LeafTerms;
import headroom.models.capacity.queues.CapacityAttempt;
import headroom.models.capacity.queues.CapacityQueue;
import headroom.models.capacity.queues.LeafUser;
import headroom.models.capacity.queues.UserLimits;
import java.util.Objects;
import java.util.StringJoiner;

/** Works out how a maximum or a user limit holds a request back, and what would help. */
final class UsageEvidence extends QueueEvidence {
  private final Request request;

  UsageEvidence(CapacityAttempt attempt, Request request, Binding binding) {
    super(attempt, binding);
    this.request = request;
  }

  Limit maximum() {
    Resources above = Objects.requireNonNull(state.parent).share.maximum();
    Resources pending = pendingBelow(state.queue);
    Source source = state.queue.config.source(MAXIMUM_CAPACITY, state.partition);
    builder.cite(source);
    suggestMaximum(source, state.used.plus(pending).min(above), above);
    suggestMaximum(source, above, above);
    Limit maximum =
        limit(
            "queue " + place(),
            "The queue's maximum is %s: maximum-capacity is %s, within its parent's maximum of %s."
                .formatted(
                    amount("maximum", state.maximum),
                    source.value(),
                    amount("parent_maximum", above)),
            "It uses %s, and one more container of %s would make %s."
                .formatted(
                    amount("used", state.used),
                    amount("request", request.size()),
                    amount("used_if_granted", state.used.plus(request.size()))),
            "It asks for %s more, and %s are free."
                .formatted(amount("pending", pending), amount("free", state.partition.free())));
    return LabelAdvice.ofMissingCapacity(maximum, attempt.leaf.config, request.partition());
  }

  Limit userFactor() {
    LeafTerms terms = leafState.terms;
    cite(USER_LIMIT_FACTOR, QueueProperty.CAPACITY);
    if (context.rules.userMayTakeMaximum(terms)) {
      cite(MAXIMUM_CAPACITY);
      return userLimit(
          "A user may take the queue's maximum of " + amount("maximum", state.maximum) + ".");
    }
    suggestFactorFor(userDemand());
    String key = state.queue.config.key(USER_LIMIT_FACTOR, state.partition);
    if (context.yarn.settings().validSettings().allows(key, "-1")) {
      builder.suggest(key, "-1");
    } else {
      suggestFactorFor(state.maximum);
    }
    Resources guarantee = asMeant(terms.capacity());
    Resources cap = context.calculator.roundUp(leafState.userCap, context.minimum);
    boolean isRounded =
        cap.get(type) > Math.ceil((double) terms.userLimitFactor() * guarantee.get(type));
    return userLimit(
        "A user may take the user-limit-factor %s × %s of %s = %s%s."
            .formatted(
                number("user_limit_factor", terms.userLimitFactor()),
                terms.guarantee().isZero() ? "one minimum allocation" : "the queue's guarantee",
                amount("guarantee", guarantee),
                amount("user_cap", cap),
                isRounded ? ", rounded up to the minimum allocation" : ""));
  }

  /** Suggests the factor that lets the user hold an amount, if it is a rise. */
  private void suggestFactorFor(Resources amount) {
    LeafTerms terms = leafState.terms;
    double tenths =
        Math.ceil(
            10.0
                * amount.get(type)
                / Math.max(1, terms.capacity().get(type))
                / attempt.user.weight);
    if (tenths < Float.MAX_VALUE && tenths > 10 * terms.userLimitFactor()) {
      suggest(USER_LIMIT_FACTOR, tenths / 10);
    }
  }

  Limit userShare() {
    LeafTerms terms = leafState.terms;
    Resources capacity = context.rules.currentCapacity(terms, leafState);
    cite(USER_LIMIT_PERCENT, QueueProperty.CAPACITY);
    double percent =
        Math.ceil((double) HUNDRED * userDemand().get(type) / Math.max(1, capacity.get(type)));
    if (terms.userLimitPercent() < HUNDRED) {
      if (percent > terms.userLimitPercent() && percent < HUNDRED) {
        suggest(USER_LIMIT_PERCENT, percent);
      }
      suggest(USER_LIMIT_PERCENT, HUNDRED);
    }
    return userLimit(
        ("A user may take the larger of the minimum-user-limit-percent, %s%% of the queue's current"
                + " capacity of %s, and an equal part of %s among the active users (%s, by weight).")
            .formatted(
                number("user_limit_percent", terms.userLimitPercent()),
                    amount("current_capacity", capacity),
                amount("shared", context.rules.sharedAmount(terms, leafState, capacity)),
                    number("active_users", attempt.leaf.users.activeWeights())));
  }

  private Limit userLimit(String formula) {
    LeafUser user = attempt.user;
    UserLimits.LimitFor kind =
        state.partition == request.partition()
            ? UserLimits.LimitFor.ACTIVE_USERS
            : UserLimits.LimitFor.BORROWERS;
    Resources limit = user.weighted(attempt.leaf.userLimits.compute(leafState, kind));
    String weight = "";
    if (user.weight != 1) {
      Source source = attempt.leaf.config.userWeightSource(user.name);
      builder.cite(source);
      if (user.weight < 1) {
        builder.suggest(source.property(), "1");
      }
      weight = " at a weight of " + number("user_weight", user.weight);
    }
    return limit(
        "user " + user.name + " in " + place(),
        formula,
        "This user holds %s against a limit of %s%s; the limit is tested before a container is added, so use ends above it."
            .formatted(
                amount("user_used", user.usedIn(state.partition.number())),
                amount("user_limit", limit),
                weight),
        "The user asks for %s more, and %s are free."
            .formatted(
                amount("pending", attempt.app.userTotals().pending()),
                amount("free", state.partition.free())));
  }

  private Resources userDemand() {
    return attempt
        .user
        .usedIn(state.partition.number())
        .plus(attempt.app.userTotals().pending())
        .min(state.maximum);
  }

  /** Suggests a maximum in the notation of the present one, if it is a rise. */
  private void suggestMaximum(Source present, Resources asked, Resources above) {
    if (asked.get(type) <= state.maximum.get(type)) {
      return;
    }
    if (present.value().startsWith("[")) {
      Resources amounts = asked.max(state.maximum);
      StringJoiner text = new StringJoiner(",", "[", "]");
      for (int each = 0; each < amounts.types(); each++) {
        text.add(
            (each == Resources.MEMORY ? "memory" : context.topology.types().names().get(each))
                + "="
                + amounts.get(each));
      }
      builder.suggest(state.queue.config.key(MAXIMUM_CAPACITY, state.partition), text.toString());
    } else {
      suggest(MAXIMUM_CAPACITY, Math.ceil((double) HUNDRED * asked.get(type) / above.get(type)));
    }
  }

  private Resources pendingBelow(CapacityQueue queue) {
    MutableResources pending = context.newTotal();
    queue.children.forEach(child -> pending.add(pendingBelow(child)));
    context.cluster.userTotals(queue.config.path).forEach(user -> pending.add(user.pending()));
    return pending;
  }
}
