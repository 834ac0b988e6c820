package headroom.traces.policy;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.Spelling;
import headroom.engine.scaling.PolicyValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The keys by which the values of one policy can be set, collected while it is read. */
final class PolicyKeys {
  final List<PolicyValue> values = new ArrayList<>();
  private final PolicyUse use;
  private final List<String> known = new ArrayList<>();
  private final Map<PolicyOverride, List<String>> matched = new LinkedHashMap<>();

  PolicyKeys(PolicyUse use) {
    this.use = use;
    use.overrides().forEach(override -> matched.put(override, new ArrayList<>()));
  }

  PolicyKeys withoutOverrides() {
    return new PolicyKeys(
        new PolicyUse(use.groups(), null, null, List.of(), List.of(), use.location()));
  }

  String key(@Nullable String owner, String name) {
    return PolicyOverride.PREFIX
        + Objects.requireNonNullElse(owner, use.groups().get(0).name())
        + "."
        + name;
  }

  /** Returns the last override of a value. */
  Optional<Setting> override(String key, List<String> path, @Nullable String owner) {
    known.add(key);
    Setting last = null;
    for (PolicyOverride override : use.overrides()) {
      if (override.matches(path, owner)) {
        Objects.requireNonNull(matched.get(override)).add(key);
        last = new Setting(key, override.setting().value().strip(), override.setting().location());
      }
    }
    return Optional.ofNullable(last);
  }

  /** Refuses an override that means no value, or several. */
  void checkOverrides(String file) {
    matched.forEach(
        (override, keys) -> {
          String name = override.setting().name();
          if (keys.isEmpty()) {
            String last = override.path().get(override.path().size() - 1);
            List<String> alike =
                known.stream()
                    .filter(
                        key ->
                            Spelling.nearest(last, List.of(key.substring(key.lastIndexOf('.') + 1)))
                                .isPresent())
                    .toList();
            throw new InputException(
                override.setting().location(),
                "'%s' names no value of the policy %s".formatted(name, file),
                Spelling.suggest(name, alike.isEmpty() ? known : alike));
          }
          if (keys.stream().distinct().count() > 1) {
            throw new InputException(
                override.setting().location(),
                "'%s' could mean several values of the policy %s".formatted(name, file),
                "write one of: " + String.join(", ", keys));
          }
        });
  }
}
