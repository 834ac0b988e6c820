<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>headroom</groupId>
    <artifactId>headroom-parent</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>headroom-acceptance</artifactId>
  <description>Tests the package, the manual and the example projects from outside</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.source.skip>true</maven.source.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>headroom</groupId>
      <artifactId>headroom-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>headroom</groupId>
      <artifactId>headroom-models</artifactId>
    </dependency>
    <dependency>
      <groupId>headroom</groupId>
      <artifactId>headroom-planner</artifactId>
    </dependency>
    <dependency>
      <groupId>headroom</groupId>
      <artifactId>headroom-reports</artifactId>
    </dependency>
    <dependency>
      <groupId>headroom</groupId>
      <artifactId>headroom-sim-engine</artifactId>
    </dependency>
    <!-- These two only put the example projects ahead in the build. -->
    <dependency>
      <groupId>example</groupId>
      <artifactId>asset-calculator</artifactId>
      <version>1.0</version>
      <type>pom</type>
    </dependency>
    <dependency>
      <groupId>example</groupId>
      <artifactId>size-table</artifactId>
      <version>1.0</version>
      <type>pom</type>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The example projects stand alone, so their code is checked here. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.basedir}/../examples/plugin/src/main/java</root>
                <root>${project.basedir}/../examples/library/src/main/java</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
