package headroom.traces.policy;

import headroom.engine.input.InputException;
import headroom.engine.input.Location;
import headroom.engine.input.SettingTree;
import headroom.engine.input.Warnings;
import headroom.engine.scaling.Autoscaling;
import headroom.traces.io.FileErrors;
import headroom.traces.io.InputLimits;
import headroom.traces.io.JsonTree;
import headroom.traces.io.LimitedReader;
import headroom.traces.io.Syntax;
import headroom.traces.io.TextInput;
import headroom.traces.io.YamlTree;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.List;
import org.apache.commons.codec.binary.Hex;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * A policy's file as written, in JSON or YAML. It is read once, and may then be bound many times.
 *
 * @param digest its SHA-256
 */
public record PolicyFile(SettingTree tree, String digest) {
  /** What EMR's commands and templates put around a policy. */
  private static final List<String> WRAPPERS =
      List.of("ManagedScalingPolicy", "AutoScalingPolicy", "InstanceGroups");

  /** Reads a file, which messages call {@code name}. */
  public static PolicyFile read(Path file, String name) {
    MessageDigest digest = DigestUtils.getSha256Digest();
    Location whole = Location.of(name);
    SettingTree tree;
    try (var text =
        new BufferedReader(
            new LimitedReader(
                TextInput.text(file, name, digest),
                whole,
                InputLimits.YAML_CHARS,
                "in this file"))) {
      tree =
          Syntax.of(text) == Syntax.JSON
              ? onlyValue(JsonTree.read(text, name))
              : YamlTree.read(text, name);
    } catch (IOException e) {
      throw FileErrors.unreadable(name, e);
    }
    return new PolicyFile(tree, Hex.encodeHexString(digest.digest()));
  }

  private static SettingTree onlyValue(SettingTree values) {
    if (values.children().size() > 1) {
      throw new InputException(
          values.children().get(1).location(),
          "a second JSON value begins here",
          "keep one policy, or one list of groups, to a file");
    }
    return values.children().isEmpty() ? values : values.children().get(0);
  }

  /** Applies the overrides, checks the values, and ties the policy to node groups. */
  public Autoscaling bind(PolicyUse use, Warnings warnings) {
    var keys = new PolicyKeys(use);
    SettingTree root = tree;
    for (String wrapper : WRAPPERS) {
      root = PolicyBlock.entry(root, wrapper).orElse(root);
    }
    var block = new PolicyBlock(keys, root);
    Location file = Location.of(tree.location().file());
    BoundPolicy bound;
    if (block.has("basicAlgorithm") || block.has("workerConfig")) {
      bound = DataprocReader.read(block, use, warnings);
    } else if (block.has("ComputeLimits")) {
      bound = ManagedLimitsReader.read(block, use, warnings);
    } else if (block.has("Rules") || block.has("Constraints") || root.isList()) {
      bound = new EmrRulesReader(keys, use, warnings).read(root);
    } else {
      throw new InputException(
          file,
          "this is no autoscaling policy that Headroom knows",
          "give Dataproc's (with basicAlgorithm), EMR's rules (with Constraints and Rules) or EMR's managed limits (with ComputeLimits)");
    }
    keys.checkOverrides(file.file());
    return new Autoscaling(
        bound.policy(), bound.groups(), use.startupMs(), List.copyOf(keys.values), file);
  }
}
