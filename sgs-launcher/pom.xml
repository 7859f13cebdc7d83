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

  <artifactId>sgs-launcher</artifactId>
  <description>The command line behind bin/sgs.</description>

  <dependencies>
    <dependency>
      <groupId>io.sgs</groupId>
      <artifactId>sgs-server</artifactId>
    </dependency>
    <dependency>
      <groupId>io.sgs</groupId>
      <artifactId>sgs-records</artifactId>
    </dependency>
    <dependency>
      <groupId>io.sgs</groupId>
      <artifactId>sgs-rooms</artifactId>
    </dependency>
    <dependency>
      <groupId>io.sgs</groupId>
      <artifactId>sgs-players</artifactId>
    </dependency>
    <dependency>
      <groupId>io.sgs</groupId>
      <artifactId>sgs-cluster</artifactId>
    </dependency>
    <dependency>
      <groupId>io.sgs</groupId>
      <artifactId>sgs-webtransport</artifactId>
    </dependency>
    <dependency>
      <!-- Games may be clients too. -->
      <groupId>io.sgs</groupId>
      <artifactId>sgs-client</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-tree</artifactId>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>jul-to-slf4j</artifactId>
    </dependency>
    <dependency>
      <groupId>io.sgs</groupId>
      <artifactId>sgs-server</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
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
