# On-demand nodes that come and go in small steps.
scheduler: capacity
config: [capacity-scheduler.xml]
nodes:
  - {name: core, count: 2, memory: 64GiB, vcores: 16, price: 0.96}
  - {name: task, count: 0, memory: 64GiB, vcores: 16, price: 0.96}
autoscaling:
  - {policy: policies/cautious.yaml, groups: [core, task]}
workload: workload.jsonl
sample: 1m
