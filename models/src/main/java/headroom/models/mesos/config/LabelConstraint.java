package headroom.models.mesos.config;

import headroom.engine.conf.AppConf;
import headroom.engine.conf.ConfKey;
import headroom.engine.input.Setting;
import java.util.List;

/**
 * The agents that a Spark application accepts.
 *
 * @param needsLabel false if it accepts all
 * @param labels those that it accepts; empty for any
 */
public record LabelConstraint(boolean needsLabel, List<String> labels) {
  private static final String PREFIX = "label:";

  /** Returns whether it accepts an agent with that label, which is empty for none. */
  public boolean admits(String label) {
    return !needsLabel || (labels.isEmpty() ? !label.isEmpty() : labels.contains(label));
  }

  static LabelConstraint read(AppConf conf) {
    return conf.find(ConfKey.CONSTRAINTS)
        .filter(setting -> !setting.value().isBlank())
        .map(LabelConstraint::parse)
        .orElse(new LabelConstraint(false, List.of()));
  }

  private static LabelConstraint parse(Setting setting) {
    String text = setting.value().strip();
    if (!text.startsWith(PREFIX) || text.contains(";")) {
      throw setting.invalid(
          "is not a constraint on the label, which is an agent's only attribute",
          "write label:a,b for agents with one of those labels, or label: for those with any");
    }
    return new LabelConstraint(
        true,
        new Setting(setting.name(), text.substring(PREFIX.length()), setting.location()).asList());
  }
}
