<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by "sgs new", which replaces it on an update.

     "mvn -f sgs/server.xml package" collects the server and its libraries in target/server. This is
     a build of its own, so that the versions that the game asks for cannot change the server's. -->
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.sgs</groupId>
  <artifactId>sgs-game-server</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <properties>
    <sgs.jars>${project.basedir}</sgs.jars>
    <sgs.server>${project.basedir}/../target/server</sgs.server>
    <rocksdb.natives>librocksdbjni-*</rocksdb.natives>
    <!-- The platforms whose native libraries for WebTransport are left out. -->
    <quic.unwanted>none</quic.unwanted>
  </properties>

  <dependencyManagement>
    <dependencies>
{{boms}}
    </dependencies>
  </dependencyManagement>

  <dependencies>
{{dependencies}}
  </dependencies>

  <build>
    <directory>${project.basedir}/../target/server-build</directory>
    <finalName>org.rocksdb.rocksdbjni</finalName>
    <pluginManagement>
      <plugins>
{{plugins}}
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <configuration>
          <overWriteReleases>true</overWriteReleases>
          <overWriteIfNewer>false</overWriteIfNewer>
        </configuration>
        <executions>
          <execution>
            <id>libraries</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <excludeArtifactIds>rocksdbjni</excludeArtifactIds>
              <excludeClassifiers>${quic.unwanted}</excludeClassifiers>
              <outputDirectory>${sgs.server}</outputDirectory>
              <!-- So that a library's new version replaces its old one. -->
              <stripVersion>true</stripVersion>
              <prependGroupId>true</prependGroupId>
            </configuration>
          </execution>
          <!-- RocksDB's jar has a native library for every platform. It is packed again with one. -->
          <execution>
            <id>rocksdb</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>unpack-dependencies</goal>
            </goals>
            <configuration>
              <includeArtifactIds>rocksdbjni</includeArtifactIds>
              <includes>org/**,${rocksdb.natives}</includes>
              <outputDirectory>${project.build.outputDirectory}</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>rocksdb</id>
            <phase>package</phase>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <outputDirectory>${sgs.server}</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <!-- These are the builds for glibc. On Alpine, add '-Drocksdb.natives=*-musl.so'. -->
  <profiles>
    <profile>
      <id>linux-x86-64</id>
      <activation>
        <os>
          <name>linux</name>
          <arch>amd64</arch>
        </os>
      </activation>
      <properties>
        <rocksdb.natives>librocksdbjni-linux64.so</rocksdb.natives>
        <quic.unwanted>osx-x86_64,osx-aarch_64,windows-x86_64</quic.unwanted>
      </properties>
    </profile>
    <profile>
      <id>linux-arm-64</id>
      <activation>
        <os>
          <name>linux</name>
          <arch>aarch64</arch>
        </os>
      </activation>
      <properties>
        <rocksdb.natives>librocksdbjni-linux-aarch64.so</rocksdb.natives>
        <quic.unwanted>osx-x86_64,osx-aarch_64,windows-x86_64</quic.unwanted>
      </properties>
    </profile>
  </profiles>
</project>
