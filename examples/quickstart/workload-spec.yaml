# The tenants of the quickstart's day; docs/generate.md explains the keys. Time 0 is midnight.
# A stage's cpu is the share of its time in which it computes: little for copying, most for training.
seed: 7
duration: 24h
tenants:
  # Nightly batch jobs: wide, and hungry for memory.
  - name: nightly
    queue: root.etl
    users: {warehouse: 3, billing: 1}
    arrivals:
      bursts:
        - {at: 1h, within: 30m, apps: 16}
        - {at: 3h, within: 1h, apps: 10}
    am: {memory: 2GiB}
    stages:
      - name: extract
        tasks: {dist: lognormal, median: 150, p95: 400, max: 600}
        memory: [4GiB, 6GiB]
        duration: {dist: lognormal, median: 6m, p95: 12m}
        cpu: 0.5
      - name: load
        tasks: {dist: uniform, min: 20, max: 60}
        memory: 8GiB
        vcores: 2
        duration: {dist: lognormal, median: 8m, p95: 15m}
        cpu: 0.4

  # Small loads around the clock.
  - name: ingest
    queue: root.etl
    users: [ingest]
    arrivals:
      bursts:
        - {at: 5m, every: 15m, within: 1m, apps: 1}
    am: {memory: 2GiB}
    stages:
      - name: copy
        tasks: {dist: uniform, min: 20, max: 50}
        memory: 4GiB
        duration: {dist: lognormal, median: 3m, p95: 6m}
        cpu: 0.25

  # Analysts' queries follow office hours.
  - name: analyst
    queue: root.analytics.adhoc
    users: 12
    arrivals:
      per_hour: 18
      hourly: [1, 0, 0, 0, 0, 1, 2, 5, 12, 20, 24, 22, 12, 18, 24, 22, 18, 12, 6, 3, 2, 2, 1, 1]
    am: {memory: 2GiB}
    stages:
      - name: scan
        tasks: {dist: lognormal, median: 30, p95: 160, max: 400}
        memory: [4GiB, 8GiB]
        duration: {dist: lognormal, median: 2m, p95: 6m}
        cpu: 0.55
      - name: aggregate
        tasks: {dist: lognormal, median: 6, p95: 20}
        memory: 8GiB
        duration: {dist: lognormal, median: 90s, p95: 4m}
        cpu: 0.7

  # Every dashboard is refreshed at the same moment, under one account.
  - name: dashboard
    queue: root.analytics.reports
    users: [bi]
    arrivals:
      bursts:
        - {at: 7h, every: 4h, within: 2m, apps: 30}
    am: {memory: 4GiB}
    stages:
      - name: query
        tasks: {dist: uniform, min: 4, max: 12}
        memory: 4GiB
        duration: {dist: lognormal, median: 2m, p95: 4m}
        cpu: 0.5

  # Training needs cores, not memory. The default calculator does not count them.
  - name: training
    queue: root.ml
    users: 4
    arrivals: {per_hour: 4, peak: 14h, swing: 0.8}
    am: {memory: 2GiB}
    stages:
      - name: features
        tasks: {dist: uniform, min: 10, max: 40}
        memory: 4GiB
        vcores: 2
        duration: {dist: lognormal, median: 4m, p95: 8m}
        cpu: 0.7
      - name: train
        tasks: {dist: choice, values: [8, 16, 32], weights: [3, 3, 1]}
        memory: 6GiB
        vcores: 8
        duration: {dist: normal, mean: 35m, sd: 3m, min: 20m}
        cpu: 0.9
