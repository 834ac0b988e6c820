<apps>
  <app>
    <id> application_1_0002 </id><user>bo</user><queue>adhoc</queue><amNodeLabelExpression/>
    <startedTime>1709539210000</startedTime><finishedTime>1709539900000</finishedTime>
    <memorySeconds>368640</memorySeconds><vcoreSeconds>90</vcoreSeconds>
  </app>
</apps>
