<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <!-- Hadoop's default: only memory counts. -->
  <property>
    <name>yarn.scheduler.capacity.resource-calculator</name>
    <value>org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.schedule-asynchronously.enable</name>
    <value>false</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.queues</name>
    <value>etl,analytics,ml</value>
  </property>

  <!-- Batch jobs may borrow most of the cluster at night. -->
  <property>
    <name>yarn.scheduler.capacity.root.etl.capacity</name>
    <value>40</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.etl.maximum-capacity</name>
    <value>90</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.etl.user-limit-factor</name>
    <value>2</value>
  </property>

  <!-- Queries and dashboards. -->
  <property>
    <name>yarn.scheduler.capacity.root.analytics.capacity</name>
    <value>40</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.analytics.maximum-capacity</name>
    <value>80</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.analytics.queues</name>
    <value>adhoc,reports</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.analytics.adhoc.capacity</name>
    <value>75</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.analytics.adhoc.ordering-policy</name>
    <value>fair</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.analytics.adhoc.minimum-user-limit-percent</name>
    <value>25</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.analytics.reports.capacity</name>
    <value>25</value>
  </property>

  <!-- Model training. -->
  <property>
    <name>yarn.scheduler.capacity.root.ml.capacity</name>
    <value>20</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.ml.maximum-capacity</name>
    <value>70</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.ml.user-limit-factor</name>
    <value>2</value>
  </property>
</configuration>
