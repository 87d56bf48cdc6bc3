<?xml version="1.0" encoding="UTF-8"?>
<!-- hadoop jar unpacks every entry at each start, so the classes stay in a jar under lib.
     Hadoop puts that one on the classpath, and sends it to the containers. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>job</id>
  <formats>
    <format>jar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <files>
    <file>
      <source>${project.build.directory}/shaded/partload.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>${project.build.outputDirectory}</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>dev/partload/cli/Entry.class</include>
        <include>META-INF/licenses/**</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
