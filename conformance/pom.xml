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

  <artifactId>sgs-conformance</artifactId>
  <description>The transcripts that every client must pass, and their runner.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.sgs</groupId>
      <artifactId>sgs-client</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.sgs</groupId>
      <artifactId>sgs-server</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.sgs</groupId>
      <artifactId>sgs-records</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.sgs</groupId>
      <artifactId>sgs-players</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.sgs</groupId>
      <artifactId>sgs-rooms</artifactId>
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
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
