package headroom.models.control;

import headroom.engine.cluster.Clock;
import headroom.engine.events.Timers;
import headroom.engine.nodes.Node;
import headroom.engine.nodes.NodeChange;
import headroom.engine.nodes.NodeState;
import headroom.engine.results.NodeEvent;
import headroom.engine.spec.Scenario;
import headroom.engine.spec.SpotSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** Decides when the vendor takes back each node of a pool, and gives notice before. */
final class SpotLosses {
  private static final long STRIDE = 1_000_003;

  /** Each place draws its own lifetimes, so that variants of a scenario meet the same luck. */
  private final class Lifetime {
    final Node node;
    final SplittableRandom random;
    final Timers.Timer timer = timers.newTimer(this::due);
    long lossMs = Scenario.NEVER;

    Lifetime(Node node, SplittableRandom random) {
      this.node = node;
      this.random = random;
    }

    void endAt(long timeMs) {
      lossMs = timeMs;
      boolean needsNotice = timeMs != Scenario.NEVER && !pool.hasNotice(node);
      timer.set(needsNotice ? noticeTimeMs(timeMs) : timeMs);
    }

    private void due() {
      if (pool.hasNotice(node)) {
        pool.reclaim(node);
      } else {
        pool.notice(node, lossMs - clock.nowMs());
        timer.set(lossMs);
      }
    }
  }

  /** One entry of the scenario's {@code losses}. */
  private final class Scripted {
    final SpotSpec.Loss loss;
    final Timers.Timer timer = timers.newTimer(this::due);
    long lossMs;

    Scripted(SpotSpec.Loss loss) {
      this.loss = loss;
      lossMs = loss.atMs();
    }

    private void due() {
      List<Lifetime> present =
          lifetimes.values().stream()
              .filter(each -> each.node.present())
              .collect(Collectors.toCollection(ArrayList::new));
      Collections.shuffle(present, victims);
      present.stream()
          .limit(Math.min(loss.count(), Math.round(loss.share() * present.size())))
          .forEach(victim -> victim.endAt(Math.min(victim.lossMs, lossMs)));
      if (loss.everyMs() != Scenario.NEVER) {
        lossMs += loss.everyMs();
        timer.set(noticeTimeMs(lossMs));
      }
    }
  }

  private final NodePool pool;
  private final SpotSpec spot;
  private final long noticeMs;
  private final Clock clock;
  private final Timers timers;
  private final Random victims;
  private final Map<Node, Lifetime> lifetimes = new LinkedHashMap<>();

  SpotLosses(NodePool pool, SpotSpec spot, long noticeMs, long seed, Clock clock, Timers timers) {
    this.pool = pool;
    this.spot = spot;
    this.noticeMs = noticeMs;
    this.clock = clock;
    this.timers = timers;
    var random = new SplittableRandom(seed * STRIDE + pool.group.name().hashCode());
    victims = new Random(random.nextLong());
    pool.nodes().forEach(node -> lifetimes.put(node, new Lifetime(node, random.split())));
    for (SpotSpec.Loss loss : spot.losses()) {
      new Scripted(loss).timer.set(noticeTimeMs(loss.atMs()));
    }
  }

  void nodeChanged(NodeEvent event) {
    Lifetime lifetime = Objects.requireNonNull(lifetimes.get(event.node()));
    if (event.change() == NodeChange.JOINED) {
      long lengthMs = Math.min(drawMs(lifetime.random), spot.longestLifetimeMs());
      lifetime.endAt(lengthMs > Scenario.NEVER / 2 ? Scenario.NEVER : clock.nowMs() + lengthMs);
    } else if (event.after() == NodeState.ABSENT && !pool.hasNotice(event.node())) {
      lifetime.endAt(Scenario.NEVER);
    }
  }

  private long drawMs(SplittableRandom random) {
    return spot.meanLifetimeMs() == Scenario.NEVER
        ? Scenario.NEVER
        : Math.max(
            1,
            Math.round(-StrictMath.log1p(-random.nextDouble()) * (double) spot.meanLifetimeMs()));
  }

  private long noticeTimeMs(long lossMs) {
    return Math.max(clock.nowMs(), lossMs - noticeMs);
  }
}
