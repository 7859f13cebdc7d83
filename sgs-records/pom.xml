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

  <artifactId>sgs-records</artifactId>
  <description>Typed requests, events and mirrored maps, for games and for Java clients.</description>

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
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
