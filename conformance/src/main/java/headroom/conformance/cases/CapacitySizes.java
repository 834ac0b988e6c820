package headroom.conformance.cases;

import java.util.List;

/** Features of the Capacity Scheduler: the ways to say how large a queue is, and partitions. */
final class CapacitySizes {
  private static final List<String> LABELS = List.of("ssd", "spare");

  private CapacitySizes() {}

  static void weights(Draft draft) {
    draft.parents().forEach(parent -> weighChildren(draft, parent));
    DraftQueue parent = draft.anyInnerParent();
    parent.set("auto-queue-creation-v2.enabled", true);
    draft.editSome(0.12, app -> app.put("queue", parent.path + "." + app.get("user").asText()));
  }

  static void weighChildren(Draft draft, DraftQueue parent) {
    for (DraftQueue queue : parent.children) {
      queue.set("capacity", anyWeight(draft));
      queue.properties.replace("maximum-capacity", draft.dice.between(85, 100));
    }
  }

  static void absolute(Draft draft) {
    double scale = draft.dice.pick(0.8, 1.0, 1.25); // Above 1, Hadoop scales the guarantees down.
    sizeChildren(
        draft.root,
        (long) (scale * (double) draft.memoryMb()),
        (long) (scale * (double) draft.vcores()));
  }

  /** A leaf without a guarantee, and one whose guarantee may round down to no vcore or GPU. */
  static void tinyQueues(Draft draft) {
    List<DraftQueue> siblings = draft.anyInnerParent().children;
    DraftQueue tiny = siblings.get(0);
    int percent = draft.dice.pick(0, 0, 1, 3);
    tiny.set("capacity", percent);
    tiny.set("maximum-applications", 100);
    tiny.set("user-limit-factor", draft.dice.pick(5, 20, 100));
    siblings.get(1).set("capacity", siblings.get(1).percent + tiny.percent - percent);
    siblings.get(1).properties.remove("maximum-capacity");
  }

  /** Amounts below one child of the root only, which Hadoop 3.3 allows. */
  static void amountsBesidePercentages(Draft draft) {
    DraftQueue queue = draft.dice.among(draft.root.children);
    long memoryMb = draft.memoryMb() * queue.percent / 100;
    long vcores = draft.vcores() * queue.percent / 100;
    queue.set("capacity", vector(memoryMb, vcores));
    queue.properties.remove("maximum-capacity");
    draft.maybe(0.5, queue.properties, "maximum-capacity", vector(3 * memoryMb, 3 * vcores));
    sizeChildren(queue, memoryMb, vcores);
  }

  private static void sizeChildren(DraftQueue parent, long parentMb, long parentVcores) {
    for (DraftQueue queue : parent.children) {
      long memoryMb = parentMb * queue.percent / 100;
      long vcores = parentVcores * queue.percent / 100;
      queue.set("capacity", vector(memoryMb, vcores));
      if (queue.properties.remove("maximum-capacity") != null && queue.isLeaf()) {
        queue.set(
            "maximum-capacity",
            vector(Math.min(2 * memoryMb + 4, parentMb), Math.min(2 * vcores + 4, parentVcores)));
      }
      if (queue.managed) {
        queue.set("leaf-queue-template.capacity", vector(memoryMb / 3, Math.max(1, vcores / 3)));
        queue.properties.remove("leaf-queue-template.maximum-capacity");
      }
      sizeChildren(queue, memoryMb, vcores);
    }
  }

  /** Amounts, percentages and weights side by side, also within one queue's capacity. */
  static void mixed(Draft draft) {
    Dice dice = draft.dice;
    draft.capacity.put("legacy-queue-mode.enabled", false);
    for (DraftQueue queue : draft.queues()) {
      long memoryMb = (long) (queue.share * (double) draft.memoryMb() * dice.uniform(0.6, 1.1));
      long vcores = 1 + (long) (queue.share * (double) draft.vcores());
      String percent = queue.percent + "%";
      String weight = anyWeight(draft);
      queue.set(
          "capacity",
          dice.pick(
              String.valueOf(queue.percent),
              weight,
              vector(memoryMb, vcores),
              vector(
                  dice.pick(String.valueOf(memoryMb), percent, weight),
                  dice.pick(String.valueOf(vcores), percent, weight))));
      queue.properties.replace(
          "maximum-capacity",
          dice.pick("90", "100", vector(2 * memoryMb, 2 * vcores), vector("80%", 3 * vcores)));
    }
  }

  /** One exclusive and one shared partition. It goes after the feature that sizes the queues. */
  static void labels(Draft draft) {
    Dice dice = draft.dice;
    draft.site.put("yarn.node-labels.enabled", true);
    draft.options.putArray("non_exclusive_labels").add("spare");
    DraftQueue barred = dice.among(draft.anyInnerParent().children);
    barred.set("accessible-node-labels", "spare");
    for (String label : LABELS) {
      draft.addNodes(label, dice.between(2, 4), 32, 16).put("label", label);
      String key = "accessible-node-labels." + label + ".capacity";
      draft.root.set(key, 100);
      for (DraftQueue parent : draft.parents()) {
        divide(
            draft,
            key,
            parent.children.stream()
                .filter(queue -> queue != barred || label.equals("spare"))
                .toList());
      }
    }
    draft.maybe(0.5, draft.anyLeaf().properties, "default-node-label-expression", "spare");
    draft.editSome(0.3, app -> draft.anyStage(app).put("label", dice.pick("ssd", "ssd", "spare")));
    draft.load *= 1.3;
  }

  /** Masters in partitions, and limits for each partition. It goes after {@link #labels}. */
  static void labelLimits(Draft draft) {
    for (String label : LABELS) {
      String prefix = "accessible-node-labels." + label + ".";
      draft.maybe(0.6, draft.anyLeaf().properties, prefix + "maximum-capacity", 85, 100);
      draft.maybe(
          0.6, draft.anyLeaf().properties, prefix + "maximum-am-resource-percent", 0.05, 0.5);
    }
    draft.editSome(
        0.15, app -> app.withObjectProperty("am").put("label", draft.dice.among(LABELS)));
  }

  private static void divide(Draft draft, String key, List<DraftQueue> siblings) {
    int[] percents = draft.dice.percentages(siblings.size());
    for (int i = 0; i < percents.length; i++) {
      boolean weighted = String.valueOf(siblings.get(i).properties.get("capacity")).endsWith("w");
      siblings.get(i).set(key, percents[i] + (weighted ? "w" : ""));
    }
  }

  static String anyWeight(Draft draft) {
    return draft.dice.pick("1w", "1w", "2w", "3w", "5w", "1.5w");
  }

  private static String vector(Object memory, Object vcores) {
    return "[memory=" + memory + ",vcores=" + vcores + "]";
  }
}
