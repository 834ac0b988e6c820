# The cluster whose simulated day is the example's log.
scheduler: capacity
config: [../conf/yarn-site.xml, ../conf/capacity-scheduler.xml]
nodes:
  - {name: worker, count: 12, memory: 64GiB, vcores: 16}
