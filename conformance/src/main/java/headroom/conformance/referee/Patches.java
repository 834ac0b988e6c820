package headroom.conformance.referee;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javassist.CannotCompileException;
import javassist.ClassPool;
import javassist.CtBehavior;
import javassist.CtClass;
import javassist.LoaderClassPath;
import javassist.NotFoundException;
import javassist.expr.ExprEditor;
import javassist.expr.MethodCall;
import javassist.expr.NewExpr;
import org.jspecify.annotations.Nullable;

/** The whole list of changes to Hadoop's bytecode: a simulated clock, and repeatable orders. */
final class Patches {
  private static final String RM = "org.apache.hadoop.yarn.server.resourcemanager.";
  private static final String PREEMPTION = RM + "monitor.capacity.";

  /** In these classes a reading of the wall clock reaches a decision. */
  private static final List<String> DECIDE_BY_CLOCK =
      List.of(
          RM + "DecommissioningNodesWatcher",
          RM + "DecommissioningNodesWatcher$DecommissioningNodeContext",
          "org.apache.hadoop.yarn.util.SystemClock",
          RM + "rmcontainer.RMContainerImpl",
          PREEMPTION + "QueuePriorityContainerCandidateSelector");

  private final ClassPool pool = new ClassPool();
  private final Map<String, byte[]> patched = new HashMap<>();

  private Patches(ClassLoader hadoop) {
    pool.appendClassPath(new LoaderClassPath(hadoop));
  }

  /** Returns the altered classes by name. Further classes may be put on the simulated clock. */
  static Map<String, byte[]> bytecode(ClassLoader hadoop, List<String> alsoOnClock) {
    var patches = new Patches(hadoop);
    try {
      patches.simulateClocks(DECIDE_BY_CLOCK);
      patches.simulateClocks(alsoOnClock);
      patches.pinOrders();
    } catch (NotFoundException | CannotCompileException | IOException e) {
      throw new IllegalStateException("the patches do not fit this version of Hadoop", e);
    }
    return patches.patched;
  }

  private void simulateClocks(List<String> names)
      throws NotFoundException, CannotCompileException, IOException {
    for (String name : names) {
      CtClass type = pool.get(name);
      type.instrument(
          new ExprEditor() {
            @Override
            public void edit(MethodCall call) throws CannotCompileException {
              if (call.getMethodName().equals("currentTimeMillis")
                  || call.getClassName().endsWith(".MonotonicClock")) {
                call.replace("$_ = " + PatchingLoader.REPLAY + "SimClock.nowMs();");
              }
            }
          });
      keep(type);
    }
  }

  /**
   * These tables hash object addresses, or ids that contain the ResourceManager's start time, so
   * their order differs between two starts of one cluster. They get the order of insertion.
   */
  private void pinOrders() throws NotFoundException, CannotCompileException, IOException {
    link(RM + "scheduler.SchedulerNode", null, "HashMap");
    link(RM + "scheduler.common.fica.FiCaSchedulerNode", null, "HashMap");
    link(RM + "scheduler.fair.FSPreemptionThread$PreemptableContainers", null, "HashMap");
    link(PREEMPTION + "PreemptableResourceCalculator", null, "HashSet");
    link(PREEMPTION + "CapacitySchedulerPreemptionUtils", "addToPreemptMap", "HashSet");
    link(
        PREEMPTION + "ProportionalCapacityPreemptionPolicy",
        "containerBasedPreemptOrKill",
        "HashMap");
    link(PREEMPTION + "FifoCandidatesSelector", "selectCandidates", "HashMap");
    link(PREEMPTION + "IntraQueueCandidatesSelector", "selectCandidates", "HashMap");
    link(PREEMPTION + "ReservedContainerCandidatesSelector", "selectCandidates", "HashMap");

    CtClass attempt = pool.get(RM + "scheduler.SchedulerApplicationAttempt");
    attempt
        .getDeclaredMethod("getLiveContainers")
        .insertAfter("java.util.Collections.sort((java.util.List) $_);");
    keep(attempt);
  }

  /** Makes the hash tables that one method creates (null: any method) linked ones. */
  private void link(String name, @Nullable String method, String table)
      throws NotFoundException, CannotCompileException, IOException {
    CtClass type = pool.get(name);
    for (CtBehavior code : type.getDeclaredBehaviors()) {
      if (method == null || code.getName().equals(method)) {
        code.instrument(
            new ExprEditor() {
              @Override
              public void edit(NewExpr creation) throws CannotCompileException {
                if (creation.getClassName().equals("java.util." + table)) {
                  creation.replace("$_ = new java.util.Linked" + table + "($$);");
                }
              }
            });
      }
    }
    keep(type);
  }

  private void keep(CtClass type) throws NotFoundException, CannotCompileException, IOException {
    if (!type.isModified()) {
      throw new NotFoundException("nothing to patch in " + type.getName());
    }
    patched.put(type.getName(), type.toBytecode());
    type.defrost(); // A class may get a second patch.
  }
}
