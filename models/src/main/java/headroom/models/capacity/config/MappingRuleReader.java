package headroom.models.capacity.config;

import headroom.engine.input.InputException;
import headroom.engine.input.Setting;
import headroom.engine.input.Settings;
import headroom.engine.input.Spelling;
import headroom.engine.input.Warnings;
import headroom.models.capacity.config.MappingRule.Action;
import headroom.models.capacity.config.MappingRule.Fallback;
import headroom.models.capacity.config.MappingRule.MatchOn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Reads mapping rules from {@code queue-mappings} or from the JSON format. */
public final class MappingRuleReader {
  private static final String FORMAT = QueueProperties.PREFIX + "mapping-rule-format";
  public static final String BY_USER = QueueProperties.PREFIX + "queue-mappings";
  private static final String BY_APPLICATION = "yarn.scheduler.queue-placement-rules.app-name";

  /**
   * The reader of configuration files gives each field of each JSON rule as {@code N.FIELD} below
   * this.
   */
  private static final String JSON_RULES = QueueProperties.PREFIX + "mapping-rule-json.rules.";

  private static final List<String> FIELDS =
      List.of(
          "type",
          "matches",
          "policy",
          "parentQueue",
          "fallbackResult",
          "create",
          "value",
          "customPlacement");
  private static final List<String> POLICIES =
      List.of(
          "specified",
          "reject",
          "defaultQueue",
          "user",
          "applicationName",
          "primaryGroup",
          "secondaryGroup",
          "primaryGroupUser",
          "secondaryGroupUser",
          "setDefaultQueue",
          "custom");

  private MappingRuleReader() {}

  public static List<MappingRule> read(Settings properties, Warnings warnings) {
    Setting format = properties.find(FORMAT).orElse(null);
    List<MappingRule> rules = new ArrayList<>();
    if (format == null || choice(format, List.of("legacy", "json")).equals("legacy")) {
      properties
          .find(BY_USER)
          .ifPresent(list -> list.asList().forEach(entry -> rules.add(userRule(entry, list))));
      properties
          .find(BY_APPLICATION)
          .ifPresent(
              list -> list.asList().forEach(entry -> rules.add(applicationRule(entry, list))));
      return rules;
    }
    while (!properties.startingWith(JSON_RULES + rules.size() + ".").isEmpty()) {
      rules.add(jsonRule(new Fields(properties, JSON_RULES + rules.size() + "."), warnings));
    }
    return rules;
  }

  /** Returns whether the rules also apply to a submission that names a queue. */
  public static boolean overridesRequestedQueue(Settings properties) {
    return properties.flag(BY_USER + "-override.enable", false);
  }

  private static MappingRule userRule(String entry, Setting list) {
    List<String> parts = parts(entry);
    if (parts.size() != 3 || !List.of("u", "g").contains(parts.get(0))) {
      throw noMapping(entry, list, "u:USER:QUEUE or g:GROUP:QUEUE");
    }
    MatchOn subject =
        parts.get(0).equals("g")
            ? MatchOn.GROUP
            : parts.get(1).equals(MappingRule.USER) ? MatchOn.ANYONE : MatchOn.USER;
    return legacyRule(subject, parts.get(1), parts.get(2), list);
  }

  private static MappingRule applicationRule(String entry, Setting list) {
    List<String> parts = parts(entry);
    if (parts.size() != 2) {
      throw noMapping(entry, list, "APPLICATION:QUEUE");
    }
    return legacyRule(MatchOn.APPLICATION, parts.get(0), parts.get(1), list);
  }

  private static MappingRule legacyRule(MatchOn subject, String name, String queue, Setting list) {
    return new MappingRule(
        subject, name, Action.PLACE, queue, true, Fallback.PLACE_DEFAULT, list.location());
  }

  private static InputException noMapping(String entry, Setting list, String form) {
    return new InputException(
        list.location(),
        list.name() + " has the entry '" + entry + "', which is no mapping",
        "write " + form);
  }

  private static List<String> parts(String entry) {
    return Arrays.stream(entry.split(":", -1))
        .map(String::strip)
        .filter(part -> !part.isEmpty())
        .toList();
  }

  private static MappingRule jsonRule(Fields fields, Warnings warnings) {
    fields.warnOfUnknown(warnings);
    Setting matches = fields.required("matches");
    String policy = choice(fields.required("policy"), POLICIES);
    Action action =
        switch (policy) {
          case "reject" -> Action.REJECT;
          case "setDefaultQueue" -> Action.SET_DEFAULT;
          default -> Action.PLACE;
        };
    Fallback fallback =
        switch (fields
            .find("fallbackResult")
            .map(result -> choice(result, List.of("skip", "reject", "placeDefault")))
            .orElse("skip")) {
          case "skip" -> Fallback.SKIP;
          case "reject" -> Fallback.REJECT;
          default -> Fallback.PLACE_DEFAULT;
        };
    boolean mayCreate =
        !policy.equals("defaultQueue")
            && fields.find("create").map(Setting::asBoolean).orElse(true);
    return new MappingRule(
        subject(fields.required("type"), matches),
        matches.value(),
        action,
        target(policy, fields),
        mayCreate,
        fallback,
        matches.location());
  }

  private static MatchOn subject(Setting type, Setting matches) {
    boolean any = matches.value().equals("*");
    return switch (choice(type, List.of("user", "group", "application"))) {
      case "user" -> any ? MatchOn.ANYONE : MatchOn.USER;
      case "application" -> MatchOn.APPLICATION;
      default -> {
        if (any) {
          throw matches.invalid("is not allowed for groups", "name a group, or use the type user");
        }
        yield MatchOn.GROUP;
      }
    };
  }

  private static String target(String policy, Fields fields) {
    String parent = fields.find("parentQueue").map(queue -> queue.value() + ".").orElse("");
    return switch (policy) {
      case "specified" -> MappingRule.SPECIFIED;
      case "defaultQueue" -> MappingRule.DEFAULT;
      case "user" -> parent + MappingRule.USER;
      case "applicationName" -> parent + MappingRule.APPLICATION;
      case "primaryGroup" -> parent + MappingRule.PRIMARY_GROUP;
      case "secondaryGroup" -> parent + MappingRule.SECONDARY_GROUP;
      case "primaryGroupUser" -> parent + MappingRule.PRIMARY_GROUP + "." + MappingRule.USER;
      case "secondaryGroupUser" -> parent + MappingRule.SECONDARY_GROUP + "." + MappingRule.USER;
      case "setDefaultQueue" -> fields.required("value").value();
      case "custom" -> fields.required("customPlacement").value();
      default -> "";
    };
  }

  private static String choice(Setting setting, List<String> known) {
    String value = setting.value().strip();
    if (!known.contains(value)) {
      throw setting.invalid("is not known", Spelling.suggest(value, known));
    }
    return value;
  }

  private record Fields(Settings properties, String prefix) {
    Optional<Setting> find(String name) {
      return properties.find(prefix + name);
    }

    Setting required(String name) {
      return find(name)
          .filter(field -> !field.value().isEmpty())
          .orElseThrow(
              () ->
                  new InputException(
                      properties.startingWith(prefix).get(0).location(),
                      prefix + name + " is missing or empty",
                      "add \"" + name + "\" to that rule; rules count from 0"));
    }

    void warnOfUnknown(Warnings warnings) {
      for (Setting field : properties.startingWith(prefix)) {
        String name = field.name().substring(prefix.length());
        if (!FIELDS.contains(name)) {
          warnings.add(
              field.location(),
              field.name()
                  + " is no field of a mapping rule and is ignored; "
                  + Spelling.suggest(name, FIELDS));
        }
      }
    }
  }
}
