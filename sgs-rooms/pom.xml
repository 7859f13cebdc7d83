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

  <artifactId>sgs-rooms</artifactId>
  <description>Real-time rooms that settle into the durable world, for games and for Java clients.</description>

  <dependencies>
    <!-- A client program does without it. -->
    <dependency>
      <groupId>io.sgs</groupId>
      <artifactId>sgs-server</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.sgs</groupId>
      <artifactId>sgs-client</artifactId>
    </dependency>
    <dependency>
      <groupId>io.sgs</groupId>
      <artifactId>sgs-server</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <!-- Replays the fuzzers' inputs. Jazzer instruments its JVM, so they get one of their own. -->
      <id>fuzzers</id>
      <activation>
        <property>
          <name>!test</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>fuzzers</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <test>*Fuzzer</test>
                  <forkCount>1</forkCount>
                  <systemPropertyVariables>
                    <!-- A replay needs no hooks, and they take seconds to weave in. -->
                    <jazzer.instrument>io.sgs.none.**</jazzer.instrument>
                  </systemPropertyVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
