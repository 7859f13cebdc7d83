<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- Brings in SGS, its test kit and JUnit. -->
  <parent>
    <groupId>io.sgs</groupId>
    <artifactId>sgs-game</artifactId>
    <version>1</version>
    <relativePath>sgs/pom.xml</relativePath>
  </parent>

  <groupId>{{package}}</groupId>
  <artifactId>{{artifact}}</artifactId>
  <version>1.0-SNAPSHOT</version>

  <dependencies>
    <!-- The game's own libraries go here. The build copies them to target/lib for the server.
         Of a library that sgs/libraries.txt lists, you get SGS's version unless you name yours here. -->
  </dependencies>
</project>
