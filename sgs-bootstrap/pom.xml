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

  <artifactId>sgs-bootstrap</artifactId>
  <description>What bin/sgs and bin/sgs.cmd run first. It has no dependencies, because it runs before Maven does.</description>

  <properties>
    <test.forks>1</test.forks>
  </properties>

  <dependencies>
    <dependency>
      <!-- Every module's tests are compiled with test-support, which needs it. -->
      <groupId>io.netty</groupId>
      <artifactId>netty-buffer</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
