package headroom.conformance.cases;

/** Settings of 3.4 in the files of an older release, which ignores them or rejects applications. */
final class LaterSettings {
  private static final String MASTERS = "yarn.resourcemanager.node-labels.am.";

  private LaterSettings() {}

  static void capacity(Draft draft) {
    CapacityPlacement.jsonRules(draft);
    draft.capacity.put("user-limit-factor", draft.dice.pick(3, -1));
    draft.capacity.put("minimum-user-limit-percent", 12.5);
    draft.capacity.put("legacy-queue-mode.enabled", false);
    draft.forSome(draft.leaves(), 0.4, queue -> queue.properties.remove("user-limit-factor"));
    draft.anyLeaf().set("user-limit-factor", -1);
    draft.maybe(0.5, draft.site, MASTERS + "default-node-label-expression", "spare");
    draft.maybe(0.5, draft.site, MASTERS + "allow-non-exclusive-allocation", true);
    DraftQueue parent = draft.anyInnerParent();
    parent.set("auto-queue-creation-v2.enabled", true);
    draft.editSome(0.1, app -> app.put("queue", parent.path + "." + app.get("user").asText()));
  }

  static void fair(Draft draft) {
    draft.site.put("yarn.scheduler.fair.am.preemption", false);
    draft.maybe(
        0.5, draft.site, "yarn.scheduler.fair.am.preemption." + draft.anyLeaf().path, false);
  }
}
