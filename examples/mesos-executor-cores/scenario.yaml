# Four Spark shells and a batch job, all in fine-grained mode. README.md tells the story.
scheduler: mesos
nodes:
  - {name: agent, count: 10, memory: 32GiB, vcores: 8}
mesos:
  framework: spark
  conf:
    spark.mesos.coarse: false
    spark.mesos.mesosExecutor.cores: 1
    spark.executor.memory: 4g
workload: workload.jsonl
