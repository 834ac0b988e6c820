format_version: 1
scheduler: capacity
config: [capacity-scheduler.xml]
set:
  yarn.resource-types: yarn.io/gpu
  yarn.resourcemanager.reservation-system.enable: true
  yarn.scheduler.capacity.root.etl.reservable: true
  yarn.scheduler.capacity.root.accessible-node-labels.gpu.capacity: 100
  yarn.scheduler.capacity.root.adhoc.accessible-node-labels: gpu
  yarn.scheduler.capacity.root.adhoc.accessible-node-labels.gpu.capacity: 100
calculator: dominant
limit-rules: hadoop-3.5
pacing: heartbeat
nodes:
  - {name: worker, count: 2, memory: 16GiB, vcores: 8}
  - {name: gpu, memory: 16GiB, vcores: 8, resources: {yarn.io/gpu: 2}, label: gpu, join: 10s, leave: 5m}
non_exclusive_labels: [gpu]
reservations:
  - {id: nightly, queue: root.etl, memory: 12GiB, vcores: 6, start: 0s, end: 10m}
workload: gpu-workload.jsonl
sample: 30s
until: 1h
