package dev.partload.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.testing.Hive;
import dev.partload.testing.Metastore;
import dev.partload.testing.Site;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class SqlBesideHiveIT {
  @Test
  void hiveReadsOurTablesAndEachRunsTheOthersShowCreateTable() throws IOException {
    sql(
        """
        CREATE DATABASE beside; USE beside;
        CREATE TABLE t (id int COMMENT '编号', s struct<`from`:string>) COMMENT 'it\\'s' PARTITIONED BY (city string)
        CLUSTERED BY (id) SORTED BY (id DESC) INTO 2 BUCKETS ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t';
        INSERT INTO t SELECT 1, named_struct('from', 'a'), '西安';
        ALTER TABLE t ADD COLUMNS (score int) CASCADE;
        INSERT INTO t PARTITION (city='西安') (id, score) VALUES (2, 7);
        ALTER TABLE t PARTITION (city='西安') RENAME TO PARTITION (city='a/b')""");
    Hive hive = Hive.shared().with("USE beside");
    assertThat(hive.run("SELECT * FROM t"))
        .containsExactlyInAnyOrder("1\t{\"from\":\"a\"}\tNULL\ta/b", "2\tNULL\t7\ta/b");

    String described = sql("DESCRIBE beside.t");
    hive.run(sql("SHOW CREATE TABLE beside.t; DROP TABLE beside.t"));
    assertThat(sql("DESCRIBE beside.t")).isEqualTo(described);

    String hives = String.join("\n", hive.run("SHOW CREATE TABLE beside.t"));
    assertThat(sql("DROP TABLE beside.t;" + hives + "; DESCRIBE beside.t")).isEqualTo(described);
  }

  private static String sql(String script) throws IOException {
    return Site.partload(script, "sql", "--metastore", Metastore.shared().uri()).expectSuccess();
  }
}
