package dev.partload.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.testing.Cluster;
import dev.partload.testing.Finished;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * On a cluster, plans are serialized, scratch files lie on HDFS, and LOCAL is out of the tasks'
 * reach.
 */
class SqlOnYarnIT {
  @Test
  void groupsOnTheClusterAndExportsToThisMachine(@TempDir Path root) throws IOException {
    Cluster cluster = Cluster.shared();
    Files.writeString(
        root.resolve("sales.txt"),
        "tea,1.50,2024-01-01\njam,2.00,2024-01-02\ntea,3.25,2024-01-03\ntea,9.00,2023-12-31\n");
    String script =
        """
        CREATE TABLE sales (item string, price decimal(5,2), day date) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
        LOAD DATA LOCAL INPATH '${root}/sales.txt' INTO TABLE sales;
        INSERT OVERWRITE LOCAL DIRECTORY '${root}/totals' ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
        SELECT item, sum(price * 1.5) FROM sales WHERE day >= DATE '2024-01-01' GROUP BY item ORDER BY item DESC;
        """;
    String jar = Path.of("target/partload.jar").toAbsolutePath().toString();

    Finished run =
        Finished.run(
            cluster.hadoopJar(
                List.of(
                    jar,
                    "sql",
                    "--warehouse",
                    "/sql_on_yarn",
                    "--hivevar",
                    "root=" + root,
                    "-e",
                    script)));

    run.expectSuccess();
    assertThat(run.err().lines().filter(line -> line.startsWith("Running job_"))).hasSize(2);
    try (Stream<Path> files = Files.list(root.resolve("totals"))) {
      assertThat(files.toList())
          .singleElement(InstanceOfAssertFactories.PATH)
          .hasContent("tea,7.125\njam,3.000\n");
    }
  }
}
