# yaml-language-server: $schema=../../schemas/scenario.schema.json
# A day on a made-up cluster that four teams share. From the repository's root:
#   ./headroom run examples/quickstart/scenario.yaml --out out
#   ./headroom explain out
#   ./headroom compare examples/quickstart/scenario.yaml --vary calculator=default,dominant --out calculators
scheduler: capacity
config: [yarn-site.xml, capacity-scheduler.xml]
nodes:
  - {name: worker, count: 32, memory: 64GiB, vcores: 16}

# Made by: ./headroom generate examples/quickstart/workload-spec.yaml --out examples/quickstart/workload.jsonl
workload: workload.jsonl
sample: 1m
