<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <!-- Hadoop caches the first local file system that a JVM asks for, whichever test that is. -->
  <property>
    <name>fs.file.impl</name>
    <value>dev.partload.io.local.NioLocalFileSystem</value>
  </property>
  <!-- A test that names a bucket and no endpoint finds nothing listening. It must not call Amazon. -->
  <property>
    <name>fs.s3a.endpoint</name>
    <value>http://127.0.0.1:1</value>
  </property>
  <property>
    <name>fs.s3a.access.key</name>
    <value>nobody</value>
  </property>
  <property>
    <name>fs.s3a.secret.key</name>
    <value>no-secret-at-all</value>
  </property>
</configuration>
