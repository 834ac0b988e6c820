package headroom.traces.generate;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.input.Spelling;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.GrowthKey;
import headroom.engine.spec.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * The factor of one {@link GrowthKey} for each application: its user's, else that of the nearest
 * queue above it, else the whole workload's.
 */
public final class GrowthFactors {
  public static final long LARGEST = 1000;
  private static final String USER = "user.";
  private static final String ROOT = "root";

  /** A factor, and the option that gives it. */
  record ScopedFactor(Setting source, double value) {
    static ScopedFactor of(Setting source) {
      double value = source.asDouble();
      if (value <= 0 || value > LARGEST) {
        throw source.invalid(
            "is out of range", "use a factor above 0 and up to " + LARGEST + ", such as 1.5");
      }
      return new ScopedFactor(source, value);
    }
  }

  private final String key;
  private final ScopedFactor overall;
  private final Map<String, ScopedFactor> byUser = new TreeMap<>();
  private final Map<String, ScopedFactor> byQueue = new TreeMap<>();
  private final Function<AppSpec, String> queuePaths;
  private boolean isChecked;

  /** Reads the options. {@code queuePaths} says where the scheduler would place an application. */
  public GrowthFactors(GrowthKey growth, Settings options, Function<AppSpec, String> queuePaths) {
    key = growth.key();
    this.queuePaths = queuePaths;
    overall = ScopedFactor.of(options.find(key).orElse(new Setting(key, "1", Location.of(key))));
    for (Setting option : options.startingWith(key + ".")) {
      String scope = option.name().substring(key.length() + 1);
      if (scope.startsWith(USER)) {
        byUser.put(scope.substring(USER.length()), ScopedFactor.of(option));
      } else {
        ScopedFactor other = byQueue.put(rooted(scope), ScopedFactor.of(option));
        if (other != null) {
          throw option.invalid(
              "is for the same queue as " + other.source.name(), "spell the queue in one way");
        }
      }
    }
  }

  boolean isScoped() {
    return !byUser.isEmpty() || !byQueue.isEmpty();
  }

  boolean changesNothing() {
    return !isScoped() && overall.value == 1;
  }

  ScopedFactor of(AppSpec app) {
    ScopedFactor factor = byUser.get(app.user());
    if (factor == null && !byQueue.isEmpty()) {
      factor =
          queuesAbove(app).stream()
              .map(byQueue::get)
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(null);
    }
    return factor == null ? overall : factor;
  }

  /** A misspelt name would give an answer for a load that has not grown. */
  void refuseUnknownNames(Workload workload) {
    if (isChecked || !isScoped()) {
      return;
    }
    Set<String> users = new TreeSet<>();
    Set<String> queues = new TreeSet<>();
    workload.forEach(
        app -> {
          users.add(app.user());
          queues.addAll(byQueue.isEmpty() ? List.of() : queuesAbove(app));
        });
    byUser.forEach(
        (user, factor) -> {
          if (!users.contains(user)) {
            throw unmatched(factor, "a user who submits", Spelling.suggest(user, users));
          }
        });
    byQueue.forEach(
        (queue, factor) -> {
          if (!queues.contains(queue)) {
            throw unmatched(factor, "a queue that gets", remedy(queue, queues, users));
          }
        });
    isChecked = true;
  }

  private static InputException unmatched(ScopedFactor factor, String whom, String remedy) {
    return new InputException(
        factor.source.location(),
        "the key '" + factor.source.name() + "' names " + whom + " no application",
        remedy);
  }

  private String remedy(String queue, Set<String> queues, Set<String> users) {
    String name = queue.substring(queue.indexOf('.') + 1);
    if (users.contains(name)) {
      return "for the user, write " + key + "." + USER + name;
    }
    return queues.stream()
        .filter(path -> path.endsWith("." + name))
        .findFirst()
        .map(path -> "did you mean '" + path + "'?")
        .orElseGet(() -> Spelling.suggest(queue, queues));
  }

  /** Returns the path of an application's queue, and then those of its ancestors. */
  private List<String> queuesAbove(AppSpec app) {
    String path = rooted(queuePaths.apply(app));
    List<String> paths = new ArrayList<>();
    for (int end = path.length(); end > 0; end = path.lastIndexOf('.', end - 1)) {
      paths.add(path.substring(0, end));
    }
    return paths;
  }

  private static String rooted(String queue) {
    return queue.equals(ROOT) || queue.startsWith(ROOT + ".") ? queue : ROOT + "." + queue;
  }
}
