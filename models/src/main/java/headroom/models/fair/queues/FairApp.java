package headroom.models.fair.queues;

import headroom.engine.cluster.Request;
import headroom.engine.resources.Resources;
import headroom.models.apps.AppHeadroom;
import headroom.models.apps.ContainerKind;
import headroom.models.yarn.ApplicationMaster;
import headroom.models.yarn.Refusal;
import headroom.models.yarn.YarnApp;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** An admitted application, which hands each of its master's calls to its current attempt. */
final class FairApp implements YarnApp {
  private static final int ID_DIGITS = 4;

  private final ApplicationMaster master;
  private final FairLeaf leaf;
  private final FairAdmission admission;
  private final RunningApps runningApps;
  private Request masterRequest;
  private @Nullable FairAttempt attempt;

  FairApp(
      ApplicationMaster master,
      FairLeaf leaf,
      Request masterRequest,
      FairAdmission admission,
      RunningApps runningApps) {
    this.master = master;
    this.leaf = leaf;
    this.masterRequest = masterRequest;
    this.admission = admission;
    this.runningApps = runningApps;
  }

  FairAttempt attempt() {
    return Objects.requireNonNull(attempt);
  }

  @Override
  public String queue() {
    return leaf.path();
  }

  @Override
  public Request startAttempt() {
    // Hadoop compares ids as text, so that application 10000 goes before 9999.
    String id = StringUtils.leftPad(Integer.toString(master.app().number()), ID_DIGITS, '0');
    attempt = new FairAttempt(master, id, leaf, runningApps.userLimit(master.app().spec().user()));
    runningApps.add(attempt);
    masterRequest = admission.roundAgain(masterRequest, leaf);
    return masterRequest;
  }

  @Override
  public Request validate(ContainerKind kind) throws Refusal {
    return admission.container(master.app().spec(), kind, leaf);
  }

  @Override
  public void ask(Request request, int count) {
    attempt().ask(request, count);
  }

  @Override
  public void allocateCalled() {
    attempt().fetched();
  }

  @Override
  public AppHeadroom headroom() {
    return new AppHeadroom(leaf.headroom(Resources.MEMORY), leaf.headroom(Resources.VCORES), true);
  }

  @Override
  public void endAttempt() {
    attempt().end();
    runningApps.remove(attempt());
  }

  @Override
  public void end() {}
}
