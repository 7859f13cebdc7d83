<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0"
          xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>all-platforms</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <componentDescriptors>
    <componentDescriptor>contents.xml</componentDescriptor>
  </componentDescriptors>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>org.rocksdb:rocksdbjni</include>
        <include>io.netty:netty-transport-native-epoll</include>
        <include>io.netty:netty-codec-native-quic</include>
      </includes>
    </dependencySet>
  </dependencySets>
</assembly>
