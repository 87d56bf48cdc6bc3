package dev.partload.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.partload.testing.Cluster;
import dev.partload.testing.DuckDb;
import dev.partload.testing.Finished;
import dev.partload.testing.Site;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** What shading could break, tried on the built jar with only the cluster's Hadoop beside it. */
class JobJarIT {
  private static final int JAVA_8 = 52;
  private static final String INNER = "target/shaded/partload.jar";

  @Test
  void leavesHadoopLittleToUnpack() throws IOException {
    try (JarFile jar = new JarFile(JobJar.FILE)) {
      JarEntry inner = jar.getJarEntry("lib/partload.jar");

      assertThat(jar.size()).isLessThan(500);
      assertThat(inner.getMethod()).isEqualTo(ZipEntry.STORED);
      assertThat(inner.getSize()).isEqualTo(new File(INNER).length());
    }
  }

  @Test
  void isSmallAndClashesWithNothingButNativeLibraries() throws IOException {
    assertThat(new File(JobJar.FILE).length()).isLessThan(45 << 20);
    try (JarFile jar = new JarFile(INNER)) {
      assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
          .filteredOn(name -> !name.matches("(dev/partload|com/github/luben|net/jpountz)/.*"))
          .isEmpty();
    }
  }

  @Test
  void hasTheClassesOfEveryMetastoreCallThatIsMade() throws IOException {
    List<String> needed =
        new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("dev.partload.catalog")
                .stream()
                .flatMap(type -> type.getAccessesFromSelf().stream())
                .filter(
                    access ->
                        access.getTargetOwner().getName().contains("ThriftHiveMetastore$")
                            && access.getName().matches("[a-z_]+"))
                .map(
                    access ->
                        "dev/partload/shaded/hadoop/hive/metastore/api/ThriftHiveMetastore$"
                            + access.getName()
                            + "_args.class")
                .toList();

    try (JarFile jar = new JarFile(INNER)) {
      assertThat(needed)
          .isNotEmpty()
          .allMatch(name -> jar.getEntry(name) != null, "kept by the filter in pom.xml");
    }
  }

  @Test
  void knowsItsVersion() throws IOException {
    assertThat(
            Finished.run(Cluster.shared().hadoopJar(List.of(JobJar.FILE, "--version")))
                .expectSuccess())
        .matches("partload \\d+\\..*\n");
  }

  @ParameterizedTest
  @CsvSource({
    "HADOOP_USE_CLIENT_CLASSLOADER, false",
    "HADOOP_CLIENT_SKIP_UNJAR, false",
    "NOTHING_SPECIAL, true"
  })
  void loadsHoweverHadoopIsToldToFindClasses(
      String variable, boolean onTheClasspath, @TempDir java.nio.file.Path folder)
      throws IOException {
    Site site = new Site(folder);
    java.nio.file.Path temporary = Files.createDirectory(folder.resolve("tmp"));
    ProcessBuilder load =
        Cluster.shared()
            .hadoopJar(
                List.of(
                    JobJar.FILE,
                    "load",
                    "--table=t",
                    "--create",
                    "--warehouse=file:" + site.warehouse(),
                    "-Dfs.defaultFS=file:///",
                    "-Dmapreduce.framework.name=local",
                    site.file("in.csv", "id,city\n1,Oslo\n").toString()));
    load.environment().put(variable, "true");
    List<String> command = load.command();
    command.add(1, "-Djava.io.tmpdir=" + temporary);
    if (onTheClasspath) {
      int classpath = command.indexOf("-cp") + 1;
      command.set(classpath, command.get(classpath) + File.pathSeparator + JobJar.FILE);
    }

    Finished.run(load).expectSuccess();

    assertThat(site.rows()).containsExactly("1|Oslo");
    assertThat(temporary).isDirectoryNotContaining("glob:**unjar*");
  }

  @Test
  void itsMainClassLoadsOnJava8() throws IOException {
    try (JarFile jar = new JarFile(JobJar.FILE)) {
      String main = jar.getManifest().getMainAttributes().getValue("Main-Class");
      DataInputStream in =
          new DataInputStream(jar.getInputStream(jar.getEntry(main.replace('.', '/') + ".class")));
      in.skipNBytes(6);
      assertThat(in.readUnsignedShort()).isEqualTo(JAVA_8);
    }
  }

  @Test
  void everyFormatAndCodecGoesThroughIt() throws IOException {
    JobJar jar = new JobJar("formats");
    String script =
        "CREATE DATABASE shaded LOCATION '"
            + jar.location()
            + "'; USE shaded;"
            + EveryStorage.script();

    Finished run =
        Finished.run(jar.command("sql", "-e", script, "-D", "mapreduce.framework.name=local"));

    assertThat(run.expectSuccess()).isEqualTo(EveryStorage.ROW);
  }

  @Test
  void icebergGoesThroughItAndRegistersHivesOwnClassNames() throws IOException {
    JobJar jar = new JobJar("iceberg_in_the_metastore");
    String script =
        "CREATE DATABASE shaded_iceberg LOCATION '"
            + jar.location()
            + "'; USE shaded_iceberg;"
            + " CREATE TABLE t (id int, p string) PARTITIONED BY SPEC (bucket(2, id), p) STORED BY ICEBERG;"
            + " INSERT INTO t VALUES (1, 'a'); INSERT INTO t VALUES (2, 'a'); SELECT sum(id) FROM t;"
            + " DESCRIBE FORMATTED t";

    Finished run =
        Finished.run(jar.command("sql", "-e", script, "-D", "mapreduce.framework.name=local"));

    assertThat(run.expectSuccess())
        .startsWith("3\n")
        .contains("org.apache.iceberg.mr.hive.HiveIcebergSerDe")
        .doesNotContain("dev.partload.shaded");
  }

  @Test
  void archivesJsonLinesAndParquetReachTheClustersTasks(@TempDir java.nio.file.Path folder)
      throws IOException {
    JobJar jar = new JobJar("inputs");
    java.nio.file.Path zip = folder.resolve("in.zip");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
      out.putNextEntry(new ZipEntry("a.json.xz"));
      XZOutputStream xz = new XZOutputStream(out, new LZMA2Options(0));
      xz.write("{\"id\": 1, \"tags\": [\"a\"]}".getBytes(UTF_8));
      xz.finish();
    }
    java.nio.file.Path parquet = folder.resolve("in.parquet");
    DuckDb.query("copy (select 2 id, ['b'] tags) to '" + parquet + "'");

    for (java.nio.file.Path input : List.of(zip, parquet)) {
      Finished.run(
              jar.command(
                  "load",
                  "--table",
                  jar.table(),
                  "--create",
                  "--location",
                  jar.location().toString(),
                  "file:" + input))
          .expectSuccess();
    }

    String query = "select id, tags[0] from " + jar.table();
    assertThat(
            Finished.run(jar.command("sql", "-e", query, "-D", "mapreduce.framework.name=local"))
                .expectSuccess()
                .lines())
        .containsExactlyInAnyOrder("1\ta", "2\tb");
  }
}
