package headroom.models.yarn;

import headroom.engine.waits.Limit;
import headroom.engine.waits.Source;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Adds what a scheduler knows to the general evidence for a wait. */
public final class LimitDraft {
  private final String scope;
  private final StringBuilder text;
  private final Map<String, Double> operands;
  private final Set<Source> sources;
  private final Set<Map<String, String>> remedies;

  public LimitDraft(Limit general) {
    scope = general.scope();
    text = new StringBuilder(general.arithmetic());
    operands = new TreeMap<>(general.operands());
    sources = new LinkedHashSet<>(general.sources());
    remedies = new LinkedHashSet<>(general.remedies());
  }

  public LimitDraft say(String sentence) {
    text.append(' ').append(sentence);
    return this;
  }

  public LimitDraft operand(String name, double value) {
    operands.put(name, value);
    return this;
  }

  public LimitDraft cite(Source source) {
    sources.add(source);
    return this;
  }

  /** Adds a remedy, unless it changes nothing. */
  public LimitDraft suggest(Map<String, String> changes) {
    if (!changes.isEmpty()) {
      remedies.add(Map.copyOf(changes));
    }
    return this;
  }

  public Limit toLimit() {
    return new Limit(scope, text.toString(), operands, List.copyOf(sources), List.copyOf(remedies));
  }
}
