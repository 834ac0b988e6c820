# Two queues with equal guarantees fill one node: cache with tasks of 4 GiB and 1 vcore, compute
# with tasks of 2 GiB and 3 vcores. cache gets 60 GiB under the default calculator, 72 under the
# dominant one and 80 under the plug-in.
scheduler: capacity
set:
  yarn.scheduler.capacity.root.queues: cache,compute
  yarn.scheduler.capacity.root.cache.capacity: 50
  yarn.scheduler.capacity.root.compute.capacity: 50
  yarn.scheduler.capacity.root.cache.user-limit-factor: 2
  yarn.scheduler.capacity.root.compute.user-limit-factor: 2
nodes:
  - {name: worker, count: 1, memory: 120GiB, vcores: 120}
workload: workload.jsonl
until: 10m
