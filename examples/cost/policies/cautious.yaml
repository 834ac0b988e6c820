workerConfig:
  minInstances: 2
  maxInstances: 2
secondaryWorkerConfig:
  minInstances: 0
  maxInstances: 40
basicAlgorithm:
  cooldownPeriod: 10m
  yarnConfig:
    scaleUpFactor: 0.1
    scaleDownFactor: 1.0
    gracefulDecommissionTimeout: 1h
