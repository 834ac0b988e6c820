# train holds all 16 GPUs and asks for more. etl needs none, and most of the cluster is free.
scheduler: capacity
hadoop: 3.3.6
set:
  yarn.scheduler.capacity.resource-calculator: org.apache.hadoop.yarn.util.resource.DominantResourceCalculator
  yarn.resource-types: yarn.io/gpu
  yarn.scheduler.capacity.root.queues: default
  yarn.scheduler.capacity.root.default.capacity: 100
  yarn.scheduler.capacity.maximum-am-resource-percent: 0.5
nodes:
  - {name: worker, count: 3, memory: 64GiB, vcores: 16}
  - {name: gpu, count: 2, memory: 64GiB, vcores: 16, resources: {yarn.io/gpu: 8}}
workload: workload.jsonl
