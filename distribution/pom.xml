<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.sgs</groupId>
    <artifactId>sgs-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>sgs-distribution</artifactId>
  <description>The archive that runs with only a JRE. It holds these modules and all they need.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.test.skip>true</maven.test.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.sgs</groupId>
      <artifactId>sgs-launcher</artifactId>
    </dependency>
    <dependency>
      <groupId>io.sgs</groupId>
      <artifactId>sgs-perf</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.sgs</groupId>
      <artifactId>sgs-simulation</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.sgs</groupId>
      <artifactId>sgs-testkit</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <id>settings</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <copy file="../conf/app.properties" todir="${project.build.outputDirectory}" overwrite="true"/>
                <replace file="${project.build.outputDirectory}/app.properties" token="target/sgs/" value=""
                         failOnNoReplacements="true"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <id>archive</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>archive.xml</descriptor>
              </descriptors>
              <finalName>sgs-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
              <!-- Or root would unpack files that the builder's user id can change. -->
              <overrideUid>0</overrideUid>
              <overrideGid>0</overrideGid>
              <overrideUserName>root</overrideUserName>
              <overrideGroupName>root</overrideGroupName>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
