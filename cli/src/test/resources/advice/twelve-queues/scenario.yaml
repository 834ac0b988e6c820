scheduler: capacity
config: [cs.txt]
nodes: [{name: worker, count: 13, memory: 64GiB, vcores: 16}]
# The workload is generated from spec.yaml.
sample: 1m
