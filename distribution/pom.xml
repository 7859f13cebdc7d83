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

  <artifactId>sgs-distribution</artifactId>
  <description>The archives that run with only a JRE. They hold these modules and all they need.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.test.skip>true</maven.test.skip>
    <!-- The processor of the Linux archive, and what RocksDB and Netty call it. -->
    <linux.arch>x86-64</linux.arch>
    <linux.rocksdb>linux64</linux.rocksdb>
    <linux.netty>linux-x86_64</linux.netty>
    <linux.jars>${project.build.directory}/native-jars</linux.jars>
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
    <dependency>
      <groupId>io.sgs</groupId>
      <artifactId>skirmish</artifactId>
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
                <copy todir="${project.build.outputDirectory}" overwrite="true">
                  <fileset dir="../conf" includes="app.properties skirmish.properties"/>
                </copy>
                <replace dir="${project.build.outputDirectory}" includes="*.properties" token="target/sgs/" value=""
                         failOnNoReplacements="true"/>
              </target>
            </configuration>
          </execution>
          <execution>
            <id>linux-jars</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <delete dir="${linux.jars}"/>
                <copy todir="${linux.jars}">
                  <path refid="maven.runtime.classpath"/>
                  <chainedmapper>
                    <flattenmapper/>
                    <regexpmapper from="netty-(transport-native-epoll|codec-native-quic)-.*-${linux.netty}.jar" to="\0"/>
                  </chainedmapper>
                </copy>
                <!-- RocksDB publishes no jar for aarch64 alone, so both jars are cut from the whole one.
                     They keep the library for glibc and the one for musl. -->
                <basename property="rocksdb.jar" file="${org.rocksdb:rocksdbjni:jar}"/>
                <zip destfile="${linux.jars}/${rocksdb.jar}">
                  <zipfileset src="${org.rocksdb:rocksdbjni:jar}"
                              includes="META-INF/** org/** librocksdbjni-${linux.rocksdb}*.so"/>
                </zip>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <executions>
          <execution>
            <id>all-modules</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>javadoc-no-fork</goal>
            </goals>
            <configuration>
              <sourcepath>../sgs-protocol/src/main/java;../sgs-client/src/main/java;../sgs-server/src/main/java;../sgs-records/src/main/java;../sgs-rooms/src/main/java;../sgs-players/src/main/java;../sgs-testkit/src/main/java;../perf/src/main/java</sourcepath>
              <doctitle>SGS ${project.version}</doctitle>
              <windowtitle>SGS ${project.version}</windowtitle>
              <use>false</use>
              <additionalJOptions>
                <option>-J-XX:TieredStopAtLevel=1</option>
                <option>-J-XX:+UseSerialGC</option>
              </additionalJOptions>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <configuration>
          <appendAssemblyId>false</appendAssemblyId>
          <attach>false</attach>
          <tarLongFileMode>posix</tarLongFileMode>
          <!-- Or root would unpack files that the builder's user id can change. -->
          <overrideUid>0</overrideUid>
          <overrideGid>0</overrideGid>
          <overrideUserName>root</overrideUserName>
          <overrideGroupName>root</overrideGroupName>
        </configuration>
        <executions>
          <execution>
            <id>all-platforms</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>all-platforms.xml</descriptor>
              </descriptors>
              <finalName>sgs-${project.version}</finalName>
            </configuration>
          </execution>
          <execution>
            <id>linux</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>linux.xml</descriptor>
              </descriptors>
              <!-- A folder of its own keeps target/sgs-*.tar.gz to one file. -->
              <outputDirectory>${project.build.directory}/linux</outputDirectory>
              <finalName>sgs-${project.version}-linux-${linux.arch}</finalName>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>aarch64</id>
      <activation>
        <property>
          <name>aarch64</name>
        </property>
      </activation>
      <properties>
        <linux.arch>aarch64</linux.arch>
        <linux.rocksdb>linux-aarch64</linux.rocksdb>
        <linux.netty>linux-aarch_64</linux.netty>
      </properties>
    </profile>
  </profiles>
</project>
