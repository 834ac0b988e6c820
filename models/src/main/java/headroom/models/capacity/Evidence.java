package headroom.models.capacity;

import headroom.engine.resources.ResourceTypes;
import headroom.engine.resources.Resources;
import headroom.engine.resources.Tally;
import headroom.engine.waits.Limit;
import headroom.engine.waits.Source;
import headroom.models.capacity.config.QueueProperty;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Collects the sentences, operands, sources and remedies of one {@link Limit}. */
final class Evidence {
  private final ResourceTypes types;
  private final int type;
  private final Map<String, Double> operands = new HashMap<>();
  private final List<Source> sources = new ArrayList<>();
  private final Set<Map<String, String>> remedies = new LinkedHashSet<>();

  /** Makes evidence whose amounts are of one resource type. */
  Evidence(ResourceTypes types, int type) {
    this.types = types;
    this.type = type;
  }

  /** Records an operand, and returns it as it is written in a sentence. */
  String amount(String name, Resources amount) {
    operands.put(
        name + (type == Resources.MEMORY ? "_mb" : "_" + types.names().get(type)),
        types.inWholes(type, amount.get(type)));
    return types.format(type, amount.get(type));
  }

  /** Records an operand without a unit, and returns it as it is written in a sentence. */
  String number(String name, float value) {
    String text = decimal(Double.parseDouble(Float.toString(value)));
    operands.put(name, Double.valueOf(text));
    return text;
  }

  void source(Source source) {
    sources.add(source);
  }

  void source(QueueBooks books, QueueProperty property) {
    source(books.queue.config.source(property, books.partition));
  }

  void remedy(String key, String value) {
    remedies.add(Map.of(key, value));
  }

  void remedy(QueueBooks books, QueueProperty property, double value) {
    remedy(books.queue.config.key(property, books.partition), decimal(value));
  }

  Limit limit(String scope, String... sentences) {
    return new Limit(
        scope,
        Arrays.stream(sentences).filter(text -> !text.isEmpty()).collect(Collectors.joining(" ")),
        operands,
        sources,
        List.copyOf(remedies));
  }

  /**
   * Gives back the one MiB that a float takes from a round guarantee: 90% of 204,800 is 184,319.
   */
  static Resources asMeant(Resources guarantee, Context context) {
    Tally meant = new Tally(guarantee);
    if ((guarantee.memoryMb() + 1) % context.minimum.memoryMb() == 0) {
      meant.set(Resources.MEMORY, guarantee.memoryMb() + 1);
    }
    return meant;
  }

  /** Names a queue, and its partition unless that is the default one. */
  static String place(QueueBooks books) {
    String label = books.partition.name();
    return books.queue.config.path() + (label.isEmpty() ? "" : ", partition " + label);
  }

  static String decimal(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }
}
