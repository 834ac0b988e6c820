package headroom.models.yarn;

import headroom.engine.cluster.Request;
import headroom.engine.nodes.Topology;
import headroom.engine.resources.Resources;
import headroom.engine.spec.AppSpec;
import headroom.engine.spec.MasterSpec;
import headroom.engine.spec.Size;
import headroom.models.apps.ContainerKind;
import headroom.models.calculator.Calculator;
import org.jspecify.annotations.Nullable;

/** Checks and rounds requests for the schedulers that know no node labels: Fair and FIFO. */
public final class UnlabelledRequests {
  private final Topology topology;
  private final Calculator calculator;
  private final Resources minimum;
  private final Resources configuredMaximum;
  private final Resources step;

  /** Rounds with a calculator, up to multiples of {@code step}. */
  public UnlabelledRequests(YarnContext context, Calculator calculator, Resources step) {
    this.calculator = calculator;
    this.step = step;
    topology = context.topology();
    minimum = context.settings().minimumAllocation();
    configuredMaximum = context.settings().maximumAllocation();
  }

  /** Returns the largest container that the properties and the present nodes allow. */
  public Resources maximum() {
    return AllocationBounds.capByNodes(configuredMaximum, topology);
  }

  /** Checks and rounds the request for an application's master. */
  public Request master(AppSpec app, Resources maximum) throws Refusal {
    MasterSpec master = app.master();
    try {
      Resources size = checked(app, master.size(), master.label(), maximum);
      return new Request(Request.MASTER, "AM", size, master.size(), topology.defaultPartition());
    } catch (Refusal refusal) {
      throw new Refusal("its master " + refusal.getMessage());
    }
  }

  /** Checks and rounds any other request. */
  public Request container(AppSpec app, ContainerKind kind, Resources maximum) throws Refusal {
    Resources size = checked(app, kind.size(), kind.label(), maximum);
    return new Request(kind.number(), kind.name(), size, kind.size(), topology.defaultPartition());
  }

  /** Rounds a master's request again, as each new attempt does. It can only shrink. */
  public Request roundAgain(Request request, Resources maximum) {
    Resources size = calculator.normalize(request.size(), minimum, maximum, step);
    return new Request(
        request.kind(), request.name(), size, request.requested(), request.partition());
  }

  private Resources checked(AppSpec app, Size requested, @Nullable String label, Resources maximum)
      throws Refusal {
    Resources asked = topology.types().convert(requested, app.location());
    if (label != null && !label.isEmpty()) {
      throw new Refusal(
          "asks for the label '" + label + "', but only the Capacity Scheduler has node labels");
    }
    AllocationBounds.check(asked, maximum, topology.types());
    return calculator.normalize(asked, minimum, maximum, step);
  }
}
