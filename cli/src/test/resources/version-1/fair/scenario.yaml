scheduler: fair
config: [fair-scheduler.xml]
growth: 2
seed: 7
nodes:
  - {name: worker, count: 3, memory: 16384, vcores: 8}
workload: ../workload.jsonl
sample: 1m
