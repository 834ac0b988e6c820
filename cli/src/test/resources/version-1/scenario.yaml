# Frozen with its results: later releases must still read these files, so never edit them.
format_version: 1
scheduler: capacity
config:
  - capacity-scheduler.xml
set:
  yarn.scheduler.capacity.root.etl.user-limit-factor: 1.5
  yarn.scheduler.capacity.maximum-am-resource-percent: 0.25
nodes:
  - name: worker
    count: 3
    memory: 16GiB
    vcores: 8
  - {name: late, count: 1, memory: 8192, vcores: 4, join: 20s, leave: 2h}
workload: workload.jsonl
sample: 30s
until: 1h
