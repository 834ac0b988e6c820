package headroom.models.fair.queues;

import headroom.engine.cluster.Request;
import headroom.engine.resources.ResourceTypes;
import headroom.engine.resources.Resources;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.ImportMark;
import headroom.models.apps.ContainerKind;
import headroom.models.calculator.DominantCalculator;
import headroom.models.fair.config.AllocationFile;
import headroom.models.release.HadoopRelease;
import headroom.models.yarn.ApplicationMaster;
import headroom.models.yarn.Refusal;
import headroom.models.yarn.UnlabelledRequests;
import headroom.models.yarn.YarnContext;
import headroom.models.yarn.access.AccessList;
import headroom.models.yarn.access.RecordedPlacement;
import headroom.models.yarn.access.UserGroups;
import headroom.models.yarn.syntax.QueuePathSyntax;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Places and checks submissions, and checks and rounds their requests. */
public final class FairAdmission {
  private final FairQueues queues;
  private final AllocationFile allocations;
  private final RunningApps runningApps;
  private final UnlabelledRequests checks;
  private final ResourceTypes types;
  private final UserGroups groups;
  private final HadoopRelease release;
  private final RecordedPlacement recorded;
  private final boolean checksAccessFirst;
  private final Map<String, List<AccessList>> accessByPath = new HashMap<>();

  public FairAdmission(
      YarnContext yarn, FairContext context, AllocationFile allocations, FairQueues queues) {
    this.queues = queues;
    this.allocations = allocations;
    runningApps = new RunningApps(allocations, yarn.cluster());
    checks = new UnlabelledRequests(yarn, new DominantCalculator(), context.properties.increment());
    types = yarn.topology().types();
    groups = new UserGroups(yarn.properties());
    release = yarn.settings().release();
    recorded =
        new RecordedPlacement(yarn.input().scenario().options(), groups, yarn.input().warnings());
    checksAccessFirst = AccessList.enabled(yarn.properties());
  }

  /** The order of the checks decides whether a rejected submission leaves a new queue behind. */
  public FairApp admit(ApplicationMaster master) throws Refusal {
    queues.settle();
    AppSpec app = master.app().spec();
    String path = place(app);
    if (!QueuePathSyntax.isValid(path)) {
      throw new Refusal("'" + path + "' is not a valid queue name");
    }
    FairQueue named = queues.find(path);
    Request request =
        checks.master(app, named == null ? checks.maximum() : largestContainer(named));
    if (checksAccessFirst) {
      checkAccess(app, path);
    }
    boolean plan = named != null && named.settings.reservable();
    FairLeaf leaf =
        queues.leaf(
            plan ? path + "." + QueuePathSyntax.defaultLeafName(QueuePathSyntax.name(path)) : path);
    // Hadoop makes this second check even where yarn.acl.enable is false.
    checkAccess(app, leaf.path());
    checkNotBarred("its master ", request.size(), leaf);
    return new FairApp(master, leaf, request, this, runningApps);
  }

  /** Returns the path that the placement rules, or else the application itself, name. */
  public String intendedQueue(AppSpec app) {
    try {
      return place(app);
    } catch (Refusal byRule) {
      return QueuePathSyntax.rooted(app.queue());
    }
  }

  private String place(AppSpec app) throws Refusal {
    if (!ImportMark.PLACED.isOn(app)) {
      return allocations.placement.place(app, groups, queues, release);
    }
    String ranIn = QueuePathSyntax.rooted(app.queue());
    boolean exists = queues.isDeclared(ranIn) && queues.isLeaf(ranIn);
    if (exists && recorded.holds(app)) {
      if (!isPlacedIn(ranIn, app)) {
        recorded.warnOfConflict(app);
      }
      return ranIn;
    }
    String path = allocations.placement.place(app, groups, queues, release);
    if (!exists && !path.equals(ranIn)) {
      recorded.warnOfMissingQueue(app, path);
    }
    return path;
  }

  private boolean isPlacedIn(String ranIn, AppSpec app) {
    try {
      return allocations.placement.place(app, groups, queues, release).equals(ranIn);
    } catch (Refusal byRule) {
      return false;
    }
  }

  Request container(AppSpec app, ContainerKind kind, FairLeaf leaf) throws Refusal {
    queues.settle();
    Request request = checks.container(app, kind, largestContainer(leaf));
    checkNotBarred("", types.convert(request.requested(), app.location()), leaf);
    return request;
  }

  Request roundAgain(Request master, FairLeaf leaf) {
    return checks.roundAgain(master, largestContainer(leaf));
  }

  private Resources largestContainer(FairQueue queue) {
    return checks.maximum().min(queue.settings.largestContainer());
  }

  private void checkNotBarred(String subject, Resources size, FairLeaf leaf) throws Refusal {
    for (int type = 0; type < types.count(); type++) {
      if (size.get(type) > 0 && leaf.maximum().get(type) == 0) {
        throw new Refusal(
            "%sasks for %s, but %s allows %s none"
                .formatted(
                    subject,
                    types.format(type, size.get(type)),
                    leaf.settings.maximum().source().property(),
                    leaf.path()));
      }
    }
  }

  private void checkAccess(AppSpec app, String path) throws Refusal {
    for (String queue = path; !allows(queue, app); queue = QueuePathSyntax.parent(queue)) {
      if (queue.equals(QueuePathSyntax.ROOT)) {
        boolean asAsked = path.equals(QueuePathSyntax.rooted(app.queue()));
        if (asAsked && recorded.holds(app)) {
          recorded.warnOfConflict(app);
          return;
        }
        throw new Refusal(
            "no access list of %s or its ancestors allows the user %s".formatted(path, app.user())
                + (asAsked ? "" : "; it was placed there on asking for '" + app.queue() + "'"));
      }
    }
  }

  private boolean allows(String path, AppSpec app) {
    return accessByPath
        .computeIfAbsent(
            path, unused -> allocations.accessLists(path).stream().map(AccessList::parse).toList())
        .stream()
        .anyMatch(list -> list.mayAllow(app, groups));
  }
}
