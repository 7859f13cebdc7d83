<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.sgs</groupId>
    <artifactId>sgs-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>sgs-cluster</artifactId>
  <description>Keeps a world in PostgreSQL, for one node or several.</description>

  <dependencies>
    <dependency>
      <groupId>io.sgs</groupId>
      <artifactId>sgs-server</artifactId>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
    </dependency>
    <dependency>
      <!-- The driver's classes name its annotations, and javac warns without them. -->
      <groupId>org.checkerframework</groupId>
      <artifactId>checker-qual</artifactId>
      <version>3.55.1</version>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.sgs</groupId>
      <artifactId>sgs-server</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.sgs</groupId>
      <artifactId>sgs-client</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.reddwarfserver.client</groupId>
      <artifactId>sgs-client</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compileSourceRoots combine.children="append">
                <!-- ScratchDatabase. The harness depends on this module, so its jar cannot supply it. -->
                <root>${project.basedir}/../perf/src/main/postgres</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
