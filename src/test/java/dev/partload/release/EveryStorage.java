package dev.partload.release;

import java.util.List;

/** A script that hands one row from table to table, through every library that a package needs. */
final class EveryStorage {
  static final String ROW = "1.5\t{\"k\":[\"2024-03-05 10:00:00\"]}\n";

  private static final List<String> STORAGES =
      List.of(
          "PARQUET",
          "PARQUET TBLPROPERTIES ('parquet.compression'='zstd')",
          "PARQUET TBLPROPERTIES ('parquet.compression'='lz4')",
          "ORC",
          "ORC TBLPROPERTIES ('orc.compress'='snappy')",
          "ORC TBLPROPERTIES ('orc.compress'='zstd')",
          "ORC TBLPROPERTIES ('orc.compress'='lz4')",
          "AVRO TBLPROPERTIES ('avro.output.codec'='snappy')",
          "AVRO TBLPROPERTIES ('avro.output.codec'='zstandard')",
          "TEXTFILE TBLPROPERTIES ('partload.compression'='bzip2')",
          "TEXTFILE TBLPROPERTIES ('partload.compression'='gzip')",
          "SEQUENCEFILE TBLPROPERTIES ('partload.compression'='lz4')",
          "RCFILE TBLPROPERTIES ('partload.compression'='snappy')");

  private EveryStorage() {}

  static String script() {
    StringBuilder script = new StringBuilder();
    String source =
        "SELECT CAST(1.5 AS decimal(20,1)) AS d, map('k', array(CAST('2024-03-05 10:00:00' AS timestamp))) AS m";
    for (int i = 0; i < STORAGES.size(); i++) {
      script.append(
          "CREATE TABLE t" + i + " STORED AS " + STORAGES.get(i) + " AS " + source + ";\n");
      source = "SELECT * FROM t" + i;
    }
    return script + source;
  }
}
