<allocations>
  <queue name="etl"><weight>2</weight><maxResources>20480 mb, 12 vcores</maxResources></queue>
  <queue name="adhoc"><schedulingPolicy>fifo</schedulingPolicy></queue>
</allocations>
