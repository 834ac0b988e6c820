# Enough nodes for the night, all day long.
scheduler: capacity
config: [capacity-scheduler.xml]
nodes:
  - {name: core, count: 22, memory: 64GiB, vcores: 16, price: 0.96}
workload: workload.jsonl
sample: 1m
