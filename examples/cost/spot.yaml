# The eager policy on spot nodes. Each lives for 12 hours on average, and half of them go at 01:45.
scheduler: capacity
config: [capacity-scheduler.xml]
nodes:
  - {name: core, count: 2, memory: 64GiB, vcores: 16, price: 0.96}
  - {name: task, count: 0, memory: 64GiB, vcores: 16, price: 0.38, spot: {lifetime: 12h, losses: [{at: 105m, share: 50%}]}}
autoscaling:
  - {policy: policies/eager.yaml, groups: [core, task]}
workload: workload.jsonl
sample: 1m
