<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>headroom</groupId>
    <artifactId>headroom-parent</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>headroom-planner</artifactId>
  <description>The library: one run from scenario to results, and compare, plan and advise</description>

  <dependencies>
    <dependency>
      <groupId>headroom</groupId>
      <artifactId>headroom-models</artifactId>
    </dependency>
    <dependency>
      <groupId>headroom</groupId>
      <artifactId>headroom-traces</artifactId>
    </dependency>
    <dependency>
      <groupId>headroom</groupId>
      <artifactId>headroom-reports</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
  </build>
</project>
