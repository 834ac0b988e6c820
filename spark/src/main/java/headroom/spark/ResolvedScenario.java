package headroom.spark;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.input.Warning;
import headroom.engine.scaling.DataprocPolicy;
import headroom.engine.scaling.EmrRules;
import headroom.engine.scaling.ManagedLimits;
import headroom.engine.scaling.ScalingPolicy;
import headroom.engine.spec.Scenario;
import headroom.planner.run.ScenarioSource;
import headroom.traces.scenario.LoadedScenario;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * A scenario as it travels to an executor: with its overrides applied and its configuration read.
 * The files themselves stay behind, and their secrets with them.
 */
record ResolvedScenario(
    Scenario scenario, SortedMap<String, String> digests, List<Warning> warnings) {
  /** Tells Jackson that {@link Settings} are a list. */
  private abstract static class SettingsAsList {
    @JsonCreator
    public static Settings of(Collection<Setting> settings) {
      return Settings.of(settings);
    }

    @JsonValue
    public abstract List<Setting> all();
  }

  /** Tells it which kind of policy it is reading. */
  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
  @JsonSubTypes({
    @JsonSubTypes.Type(DataprocPolicy.class),
    @JsonSubTypes.Type(EmrRules.class),
    @JsonSubTypes.Type(ManagedLimits.class)
  })
  private interface PolicyWithKind {}

  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .visibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
          .addMixIn(Settings.class, SettingsAsList.class)
          .addMixIn(ScalingPolicy.class, PolicyWithKind.class)
          .addModule(new SimpleModule().addAbstractTypeMapping(Set.class, LinkedHashSet.class))
          .build();

  static ResolvedScenario parse(String json) throws JsonProcessingException {
    return JSON.readValue(json, ResolvedScenario.class);
  }

  String toJson() {
    try {
      return JSON.writeValueAsString(this);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("a scenario is plain data", e);
    }
  }

  ScenarioSource withWorkload(@Nullable Path workload) {
    return (overrides, found) -> {
      warnings.forEach(found::add);
      return new LoadedScenario(scenario, workload, digests);
    };
  }
}
