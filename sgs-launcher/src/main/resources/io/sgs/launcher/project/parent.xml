<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by "sgs new", which replaces it on an update. Make your changes in ../pom.xml. -->
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.sgs</groupId>
  <artifactId>sgs-game</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <sgs.jars>${project.basedir}/sgs</sgs.jars>
  </properties>

  <dependencyManagement>
    <dependencies>
{{boms}}
    </dependencies>
  </dependencyManagement>

  <!-- System scope reads the jars where they lie, past mirrors and the local repository. -->
  <dependencies>
{{dependencies}}
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <pluginManagement>
      <plugins>
{{plugins}}
      </plugins>
    </pluginManagement>
    <plugins>
      <!-- Tests share a class path with the engine, which needs its own Guava and Jackson. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <classpathDependencyExcludes>
            <exclude>com.google.guava:guava</exclude>
            <exclude>com.fasterxml.jackson.core:*</exclude>
          </classpathDependencyExcludes>
          <additionalClasspathDependencies>
{{pinned}}
          </additionalClasspathDependencies>
        </configuration>
      </plugin>
      <!-- target/lib gets all that the server loads: the game's jar, and its libraries. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <outputDirectory>${project.build.directory}/lib</outputDirectory>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>libraries</id>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
              <!-- So that a library's new version replaces its old one. -->
              <stripVersion>true</stripVersion>
              <prependGroupId>true</prependGroupId>
              <overWriteReleases>true</overWriteReleases>
              <overWriteSnapshots>true</overWriteSnapshots>
              <overWriteIfNewer>false</overWriteIfNewer>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
