# Twelve small frameworks keep the offers from a large one. README.md tells the story.
scheduler: mesos
nodes:
  - {name: agent, count: 10, memory: 32GiB, vcores: 8}
mesos:
  conf:
    spark.mesos.rejectOfferDurationForReachedMaxCores: 5s
workload: workload.jsonl
