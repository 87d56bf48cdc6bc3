package dev.partload.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.testing.Cluster;
import dev.partload.testing.Finished;
import dev.partload.testing.Hive;
import dev.partload.testing.IcebergRest;
import dev.partload.testing.ManualPage;
import dev.partload.testing.ManualShell;
import dev.partload.testing.Metastore;
import dev.partload.testing.S3;
import dev.partload.testing.Spark;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The job jar, through Hadoop's RunJar, in real containers of 1 GB. Real Hive reads the result. */
class YarnIT {
  /** So many files keep a reducer busy for some seconds. */
  private static final Orders MANY_CITIES = new Orders(60_000, 150);

  @Test
  void severalMappersAndReducersLoadATableThatHiveReads() throws Exception {
    JobJar jar = new JobJar("plain");
    Orders orders = new Orders(200_000, 5);
    orders.writeTo(jar.fs(), jar.input());

    Finished load = Finished.run(jar.load(3, 2, "-D", "mapreduce.job.queuename=default"));

    assertThat(load.expectSuccess())
        .contains("on_yarn.plain{city=城0} stats: [numFiles=1, numRows=40000,");
    assertThat(load.err()).doesNotContain("WARN", "INFO");
    assertThat(Hive.shared().run(Orders.digestOf(jar.table()))).isEqualTo(orders.expectedDigest());
    assertThat(jar.history(load.err()))
        .containsPattern("\"jobName\":\"[^\"]*on_yarn.plain")
        .containsPattern("\"totalMaps\":[34],\"totalReduces\":2")
        .containsPattern("\"ROWS_WRITTEN\",[^}]*\"value\":200000}")
        .containsPattern("\"PARTITIONS_WRITTEN\",[^}]*\"value\":5}")
        .contains("\"locality\":{\"string\":\"NODE_LOCAL\"}");
  }

  @Test
  void theGuidesCommandsPrintWhatItShows(@TempDir Path folder) throws IOException {
    Cluster cluster = Cluster.shared();
    ManualShell.Program hadoop =
        words -> {
          List<String> rest = words.subList(1, words.size());
          // Hadoop's own shell warns that it has no native library.
          return words.get(0).equals("fs")
              ? new Finished(0, Finished.run(cluster.hadoopFs(rest)).expectSuccess(), "")
              : Finished.run(cluster.hadoopJar(rest));
        };

    new ManualPage(Path.of("docs/guide/yarn.md"))
        .follow(
            new ManualShell(folder)
                .with("hadoop", hadoop)
                .standIn("partload.jar", JobJar.FILE)
                .standIn("thrift://metastore:9083", Metastore.shared().uri()));

    assertThat(Hive.shared().run("select count(*), sum(fare) from rides.trips"))
        .containsExactly("9\t145.80");
  }

  @Test
  void aBadRowReachesTheTerminalFromItsFirstAttempt() throws Exception {
    JobJar jar = new JobJar("bad_row");
    new Orders(60_000, 2).writeTo(jar.fs(), jar.input(), "7,twelve,x,y");

    Finished load = Finished.run(jar.load(2, 1));

    assertThat(load.status()).as(load.err()).isEqualTo(3);
    assertThat(load.err())
        .contains("bad_row.csv", "amount", "twelve")
        .containsPattern("66,?002")
        .doesNotContain("\tat ");
    assertThat(jar.history(load.err()))
        .contains("\"type\":\"MAP_ATTEMPT_FINISHED")
        .doesNotContain("\"type\":\"MAP_ATTEMPT_FAILED");
    assertThat(jar.fs().exists(jar.location())).isFalse();
  }

  @Test
  void aLoadOutlivesAReducerAndThenItsApplicationMaster() throws Exception {
    JobJar jar = new JobJar("killed_containers");
    MANY_CITIES.writeTo(jar.fs(), jar.input());
    CompletableFuture<Finished> load = start(jar.load(2, 1));

    MatchResult first = jar.awaitFile(jar.location(), beingWritten("0"));
    killJvm("YarnChild .*" + first.group(1));
    jar.awaitFile(jar.location(), beingWritten("[1-9]"));
    killJvm(first.group(2) + ".*MRAppMaster");

    load.get().expectSuccess();
    assertThat(Hive.shared().run(Orders.digestOf(jar.table())))
        .isEqualTo(MANY_CITIES.expectedDigest());
  }

  @Test
  void aRerunAfterTheClientDiedGivesEachRowOnce() throws Exception {
    JobJar jar = new JobJar("killed_client");
    MANY_CITIES.writeTo(jar.fs(), jar.input());
    ProcessBuilder client = jar.load(1, 1);
    // Java sees only the start of another process's command line.
    client.command().add(1, "-Ddoomed.client");
    CompletableFuture<Finished> load = start(client);
    jar.awaitFile(jar.location(), beingWritten("0"));
    killJvm("-Ddoomed.client");
    assertThat(load.get().status()).isNotZero();

    // The first job runs on, with no one to publish its files.
    Finished.run(jar.load(1, 1)).expectSuccess();

    assertThat(Finished.run(jar.load(1, 1, "--report", "-")).expectSuccess())
        .containsPattern("\"status\" ?: ?\"skipped\"");
    assertThat(Hive.shared().run(Orders.digestOf(jar.table())))
        .isEqualTo(MANY_CITIES.expectedDigest());
  }

  /** The input's keys are in the submitter's environment alone, and the table's in its catalog. */
  @Test
  void aLoadFromS3IntoIcebergOnS3NeedsNoJarsAndStoresNoSecret() throws Exception {
    JobJar jar = new JobJar("iceberg");
    S3 s3 = S3.shared();
    String landing = s3.newBucket();
    String tables = s3.newBucket();
    s3.put(landing, "in/a.csv", "id,city\n1,西安\n2,a b\n");
    s3.put(landing, "in/b.csv", "id,city\n3,西安\n");
    try (IcebergRest rest = IcebergRest.onS3(tables)) {
      List<String> words = new ArrayList<>(List.of(JobJar.FILE, "load", "--catalog", rest.uri()));
      words.addAll(List.of("--table", "db.t", "--create", "--partition", "city"));
      words.addAll(List.of("-D", "fs.s3a.bucket." + tables + ".access.key=not-for-this-table"));
      words.addAll(List.of("-D", "fs.s3a.bucket." + tables + ".secret.key=hush"));
      // The peer does not check the signature, but the signer is loaded by its name.
      words.addAll(List.of("--catalog-property", "rest.auth.type=sigv4"));
      words.addAll(List.of("--verbose", "--report", "-", "s3a://" + landing + "/in"));
      ProcessBuilder load = Cluster.shared().hadoopJar(words);
      S3.confine(load.environment(), s3.endpoint());

      Finished first = Finished.run(load);
      first.expectSuccess();
      assertThat(Finished.run(load).expectSuccess()).contains("\"skipped\"");

      Spark spark = Spark.shared();
      assertThat(spark.run("select * from " + spark.catalog(rest) + ".db.t order by id"))
          .containsExactly("1\t西安", "2\ta b", "3\t西安");
      assertThat(s3.keys(tables)).filteredOn(key -> key.endsWith(".parquet")).hasSize(2);
      assertThat(first.out() + first.err() + jar.storedConfiguration(first.err()))
          .contains("fs.s3a.bucket." + landing + ".endpoint")
          .doesNotContain(S3.SECRET, "hush");
    }
  }

  /** Matches a reducer's third file. The groups are the attempt's id and the job's number. */
  private static String beingWritten(String attempt) {
    return ".*/_temporary/1/_temporary/(attempt_(\\d+_\\d+)_r_\\d+_" + attempt + ")/r-\\d+/2";
  }

  private static CompletableFuture<Finished> start(ProcessBuilder command) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return Finished.run(command);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        work -> new Thread(work).start());
  }

  /** Looks only among the processes that these tests started, the cluster's containers included. */
  private static void killJvm(String regex) {
    Pattern pattern = Pattern.compile(regex);
    List<ProcessHandle> found =
        ProcessHandle.current()
            .descendants()
            .filter(process -> process.info().command().orElse("").endsWith("/java"))
            .filter(process -> pattern.matcher(process.info().commandLine().orElse("")).find())
            .toList();
    assertThat(found).as(regex).hasSize(1);
    found.get(0).destroyForcibly();
  }
}
