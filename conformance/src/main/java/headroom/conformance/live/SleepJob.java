package headroom.conformance.live;

import headroom.conformance.referee.input.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.protocolrecords.GetNewApplicationRequest;
import org.apache.hadoop.yarn.api.protocolrecords.SubmitApplicationRequest;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttempt;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptState;

/**
 * One application on the live cluster. A JVM for each master would starve a small host, so the
 * master's container only holds its room, reading a named pipe, while a thread here does its work.
 */
final class SleepJob {
  private static final long POLL_MS = 10;

  private final ResourceManager resourceManager;
  private final Job job;
  private final Path pipe;

  SleepJob(ResourceManager resourceManager, Job job, Path scratch) {
    this.resourceManager = resourceManager;
    this.job = job;
    pipe = scratch.resolve(job.id());
  }

  /** Submits it, and returns the ResourceManager's record of it. */
  RMApp submit() throws IOException, InterruptedException {
    ApplicationId id =
        UserGroupInformation.createRemoteUser(job.user())
            .doAs(
                (PrivilegedExceptionAction<ApplicationId>)
                    () -> {
                      var service = resourceManager.getClientRMService();
                      ApplicationId next =
                          service
                              .getNewApplication(GetNewApplicationRequest.newInstance())
                              .getApplicationId();
                      var master =
                          SleepMaster.shell("mkfifo '%1$s' && exec cat '%1$s'".formatted(pipe));
                      service.submitApplication(
                          SubmitApplicationRequest.newInstance(
                              ApplicationSubmissionContext.newInstance(
                                  next,
                                  job.id(),
                                  job.queue(),
                                  Priority.newInstance(0),
                                  master,
                                  false,
                                  true,
                                  1,
                                  SleepMaster.resource(job.am().size()))));
                      return next;
                    });
    return Objects.requireNonNull(resourceManager.getRMContext().getRMApps().get(id));
  }

  /** Acts as its master once that container runs, and returns when the application has ended. */
  void run(RMApp app) throws IOException, InterruptedException {
    while (!Files.exists(pipe)
        || app.getCurrentAppAttempt().getAppAttemptState() != RMAppAttemptState.LAUNCHED) {
      if (app.isAppInCompletedStates()) {
        throw new IOException(job.id() + " did not start: " + app.getDiagnostics());
      }
      TimeUnit.MILLISECONDS.sleep(POLL_MS);
    }
    RMAppAttempt attempt = app.getCurrentAppAttempt();
    var identity = UserGroupInformation.createRemoteUser(attempt.getAppAttemptId().toString());
    identity.addTokenIdentifier(attempt.getAMRMToken().decodeIdentifier());
    identity.doAs(new SleepMaster(resourceManager, job));
    Files.write(pipe, new byte[0]);
    while (app.getCurrentAppAttempt().getAppAttemptState() != RMAppAttemptState.FINISHED) {
      TimeUnit.MILLISECONDS.sleep(POLL_MS);
    }
  }
}
