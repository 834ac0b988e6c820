scheduler: mesos
mesos:
  allocation_interval: 5s
  role_sorter: drf
  offers: true
  weights: {etl: 2}
  quotas:
    etl: {guarantees: {cpus: 2, mem: 4096}, limits: {cpus: 6}}
  reservations:
    worker: {etl: {cpus: 1, mem: 1024}}
nodes:
  - {name: worker, count: 2, memory: 16GiB, vcores: 8}
workload: ../workload.jsonl
sample: 1m
