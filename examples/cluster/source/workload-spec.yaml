# The work behind the example's log. Time 0 is 08:00.
seed: 11
duration: 8h
tenants:
  - name: pipeline
    queue: root.etl
    users: {warehouse: 3, billing: 1}
    arrivals:
      per_hour: 4
      bursts: [{at: 10m, every: 3h, within: 15m, apps: 6}]
    am: {memory: 2GiB}
    stages:
      - name: map
        delay: 4s
        tasks: {dist: lognormal, median: 45, p95: 110, max: 160}
        memory: [4GiB, 6GiB]
        duration: {dist: lognormal, median: 5m, p95: 8m}
      - name: reduce
        tasks: {dist: uniform, min: 4, max: 16}
        memory: 8GiB
        duration: {dist: lognormal, median: 4m, p95: 7m}

  - name: query
    queue: root.analytics
    users: [analyst1, analyst2, analyst3, analyst4, analyst5, analyst6]
    arrivals: {per_hour: 20, peak: 4h, swing: 0.6}
    am: {memory: 2GiB}
    stages:
      - name: scan
        delay: 4s
        tasks: {dist: lognormal, median: 12, p95: 45, max: 80}
        memory: [4GiB, 8GiB]
        duration: {dist: lognormal, median: 2m, p95: 4m}
      - name: aggregate
        tasks: {dist: uniform, min: 1, max: 5}
        memory: 8GiB
        duration: {dist: lognormal, median: 1m, p95: 2m}

  # Every dashboard is refreshed at the same moment, under one account.
  - name: dashboard
    queue: root.reports
    users: [bi]
    arrivals:
      bursts: [{at: 1h, every: 2h, within: 2m, apps: 24}]
    am: {memory: 4GiB}
    stages:
      - name: query
        delay: 4s
        tasks: {dist: uniform, min: 4, max: 12}
        memory: 4GiB
        duration: {dist: lognormal, median: 2m, p95: 3m}
