package headroom.conformance.live;

import headroom.conformance.referee.input.Amount;
import headroom.conformance.referee.input.Job;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.PrivilegedExceptionAction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.ipc.RPC;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.ApplicationMasterProtocol;
import org.apache.hadoop.yarn.api.ContainerManagementProtocol;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateRequest;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.protocolrecords.FinishApplicationMasterRequest;
import org.apache.hadoop.yarn.api.protocolrecords.RegisterApplicationMasterRequest;
import org.apache.hadoop.yarn.api.protocolrecords.StartContainerRequest;
import org.apache.hadoop.yarn.api.protocolrecords.StartContainersRequest;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.api.records.Token;
import org.apache.hadoop.yarn.client.NMProxy;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.ipc.YarnRPC;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.hadoop.yarn.util.ConverterUtils;

/** An application master that runs its stages one after the other, each task a {@code sleep}. */
final class SleepMaster implements PrivilegedExceptionAction<Job> {
  private static final long HEARTBEAT_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final ResourceManager resourceManager;
  private final ApplicationMasterProtocol service;
  private final Job job;
  private final Map<NodeId, Token> nodeTokens = new HashMap<>();
  private long nextBeatNanos = System.nanoTime();
  private int responseId;

  SleepMaster(ResourceManager resourceManager, Job job) {
    this.resourceManager = resourceManager;
    this.job = job;
    service = resourceManager.getApplicationMasterService();
  }

  @Override
  public Job run() throws IOException, YarnException, InterruptedException {
    service.registerApplicationMaster(RegisterApplicationMasterRequest.newInstance("", 0, ""));
    for (int position = 0; position < job.stages().size(); position++) {
      runStage(job.stages().get(position), Priority.newInstance(position + 1));
    }
    service.finishApplicationMaster(
        FinishApplicationMasterRequest.newInstance(FinalApplicationStatus.SUCCEEDED, "", ""));
    return job;
  }

  private void runStage(Job.Step stage, Priority priority)
      throws IOException, YarnException, InterruptedException {
    int count = stage.durationsMs().length;
    var asks =
        List.of(
            ResourceRequest.newInstance(
                priority, ResourceRequest.ANY, resource(stage.size()), count));
    int started = 0;
    for (int ended = 0; ended < count; asks = List.of()) {
      AllocateResponse news = heartbeat(asks);
      for (Container container : news.getAllocatedContainers()) {
        launch(container, stage.durationsMs()[started++]);
      }
      for (ContainerStatus status : news.getCompletedContainersStatuses()) {
        if (status.getExitStatus() != ContainerExitStatus.SUCCESS) {
          throw new IOException("a task of " + job.id() + " failed: " + status.getDiagnostics());
        }
        ended++;
      }
    }
  }

  private AllocateResponse heartbeat(List<ResourceRequest> asks)
      throws IOException, YarnException, InterruptedException {
    TimeUnit.NANOSECONDS.sleep(nextBeatNanos - System.nanoTime());
    nextBeatNanos += HEARTBEAT_NANOS;
    AllocateResponse news =
        service.allocate(AllocateRequest.newInstance(responseId, 0, asks, List.of(), null));
    responseId = news.getResponseId();
    news.getNMTokens().forEach(token -> nodeTokens.put(token.getNodeId(), token.getToken()));
    return news;
  }

  private void launch(Container container, long durationMs) throws IOException, YarnException {
    var conf = resourceManager.getConfig();
    var address =
        new InetSocketAddress(InetAddress.getLoopbackAddress(), container.getNodeId().getPort());
    var identity =
        UserGroupInformation.createRemoteUser(
            container.getId().getApplicationAttemptId().toString());
    identity.addToken(
        ConverterUtils.convertFromYarn(nodeTokens.get(container.getNodeId()), address));
    var node =
        NMProxy.createNMProxy(
            conf, ContainerManagementProtocol.class, identity, YarnRPC.create(conf), address);
    try {
      var task =
          StartContainerRequest.newInstance(
              shell("sleep " + BigDecimal.valueOf(durationMs, 3)), container.getContainerToken());
      var failures =
          node.startContainers(StartContainersRequest.newInstance(List.of(task)))
              .getFailedRequests();
      if (!failures.isEmpty()) {
        throw new IOException("a task of " + job.id() + " did not start: " + failures);
      }
    } finally {
      RPC.stopProxy(node);
    }
  }

  static ContainerLaunchContext shell(String command) {
    return ContainerLaunchContext.newInstance(
        Map.of(), Map.of(), List.of(command), Map.of(), null, Map.of());
  }

  static Resource resource(Amount size) {
    return Resource.newInstance(size.memoryMb(), size.vcores());
  }
}
