# yaml-language-server: $schema=../../schemas/scenario.schema.json
# A made-up night under the Fair Scheduler. A MapReduce job feeds a Tez report, which is due after
# 25 minutes, while ana's Spark job and bo's tasks take their share of the cluster.
scheduler: fair
config: [fair-scheduler.xml]
nodes:
  - {name: worker, count: 4, memory: 32GiB, vcores: 16}
workload: workload.jsonl
