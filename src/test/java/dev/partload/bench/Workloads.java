package dev.partload.bench;

import static dev.partload.bench.DataSets.EVENTS;
import static dev.partload.bench.DataSets.LINEITEM;
import static dev.partload.bench.DataSets.NESTED;
import static dev.partload.bench.DataSets.NINE;
import static dev.partload.bench.DataSets.QUOTED;
import static dev.partload.bench.DataSets.WIDE;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The workloads, and the named sets of races. */
final class Workloads {
  static final List<String> FORMATS =
      List.of("parquet", "textfile", "orc", "avro", "sequencefile", "rcfile");

  private static final Field[] BY_MONTH = {
    new Field("y", "int", "year(shipdate)"), new Field("m", "int", "month(shipdate)")
  };
  private static final Field FIXED_DAY = new Field("dt", "string", "'2024-03-05'");
  private static final Field DAY = new Field("dt", "date");
  private static final Field CITY = new Field("city", "string");

  private static final Workload MONTHS = byMonth("months", "TPC-H lineitem into 84 partitions");
  private static final Workload QUOTES =
      new Workload("quoted", "months, with commas, quotes, nulls and Chinese", QUOTED, BY_MONTH);
  private static final Workload NINE_ROWS =
      new Workload("nine", "nine rows into three partitions", NINE, CITY);

  private static final List<Workload> CORE =
      List.of(
          MONTHS,
          new Workload(
              "days", "lineitem into 2,526 partitions", LINEITEM, new Field("shipdate", "date")),
          new Workload("one", "lineitem into one partition", LINEITEM, FIXED_DAY),
          QUOTES);

  private static final List<Workload> SHAPES =
      List.of(
          new Workload(
              "events",
              "timestamps, doubles and long strings",
              EVENTS,
              new Field("d", "int", "day(seen)")),
          new Workload("wide", "200 columns", WIDE, DAY),
          new Workload("nested", "an array, a map and a struct", NESTED, DAY),
          new Workload(
              "skew",
              "90% of the rows in one of 100 partitions",
              LINEITEM,
              new Field(
                  "region", "bigint", "case when partkey % 10 > 0 then 0 else suppkey % 100 end")),
          new Workload(
              "partitions",
              "20,000 partitions",
              LINEITEM,
              new Field("shard", "bigint", "partkey % 20000")),
          new Workload("buckets", "7 partitions of 16 sorted buckets", LINEITEM, BY_MONTH[0])
              .bucketed("partkey", 16, "partkey, shipdate"),
          byMonth("files", "months, from 10,000 small files").packed(Packing.SMALL_FILES),
          byMonth("gzip", "months, from one gzip file").packed(Packing.GZIP),
          byMonth("infer", "months, with dialect and types inferred").packed(Packing.HEADED),
          new Workload(
                  "groups", "GROUP BY with few groups", LINEITEM, new Field("returnflag", "string"))
              .grouped(
                  "returnflag, shipdate",
                  new Field("shipdate", "date"),
                  new Field("items", "bigint", "count(*)"),
                  new Field("revenue", "decimal(25,2)", "sum(extendedprice)")),
          new Workload(
                  "orders",
                  "GROUP BY with a group for every four rows",
                  LINEITEM,
                  new Field("linestatus", "string"))
              .grouped(
                  "linestatus, orderkey",
                  new Field("orderkey", "bigint"),
                  new Field("parts", "bigint", "count(distinct partkey)"),
                  new Field("shipped", "date", "max(shipdate)")));

  private static final List<Workload> AGAINST_ITSELF =
      Stream.concat(
              Stream.of(
                  new Workload("gb18030", "quoted, in GB18030", QUOTED, BY_MONTH)
                      .packed(Packing.GB18030, "--encoding", "GB18030")
                      .beside(QUOTES),
                  byMonth("rejects", "months, with 10% bad rows")
                      .packed(Packing.SPOILED, "--max-rejects", "11%")
                      .beside(MONTHS),
                  new Workload(
                          "history", "nine, into 10,000 partitions and 5,000 receipts", NINE, CITY)
                      .afterHistory()
                      .beside(NINE_ROWS)),
              FORMATS.stream()
                  .map(
                      format ->
                          byMonth("from-" + format, "months, by INSERT ... SELECT from " + format)
                              .fromTable(format)
                              .beside(MONTHS)))
          .toList();

  private static final Workload JSON =
      byMonth("json", "months, from JSON Lines").packed(Packing.JSON);
  private static final Workload PARQUET =
      byMonth("parquet", "months, from a Parquet file").packed(Packing.PARQUET);
  private static final Workload GZIP_FILES =
      byMonth("gzips", "months, from 100 gzip files").packed(Packing.GZIP_FILES);

  private static final List<Workload> SOURCES =
      List.of(
          JSON,
          PARQUET,
          GZIP_FILES,
          byMonth("json-infer", "json, with types inferred").packed(Packing.UNTYPED_JSON),
          byMonth("zip", "months, from a zip of 100 files").packed(Packing.ZIP).beside(GZIP_FILES));

  private static final List<Workload> FEEDS =
      List.of(
          byMonth("idle", "months, again, over 50,000 files that are loaded")
              .packed(Packing.OLD_FILES)
              .then(FeedEntrant.Step.IDLE)
              .beside(NINE_ROWS),
          byMonth("compact", "months, compacted after eight loads")
              .then(FeedEntrant.Step.COMPACT)
              .beside(MONTHS),
          byMonth("upsert", "1% of months, upserted into all of it")
              .then(FeedEntrant.Step.UPSERT)
              .beside(MONTHS));

  static final List<Workload> ALL =
      Stream.of(
              CORE,
              SHAPES,
              Spellings.ALL,
              AGAINST_ITSELF,
              SOURCES,
              FEEDS,
              List.of(
                  NINE_ROWS,
                  byMonth("tenfold", "months, at ten times the scale").times(10).beside(MONTHS)))
          .flatMap(List::stream)
          .toList();

  private Workloads() {}

  /** Races as the command line spells them, by the name of their set. */
  static Map<String, List<String>> sets() {
    Map<String, List<String>> sets = new LinkedHashMap<>();
    sets.put(
        "core",
        CORE.stream()
            .flatMap(work -> Stream.of(work.name + ":parquet", work.name + ":textfile"))
            .toList());
    sets.put("large", List.of("months:parquet:duckdb:4", "months:textfile:duckdb:4"));
    // DuckDB takes minutes for 20,000 partitions even at a fifth of the scale.
    sets.put(
        "shapes",
        SHAPES.stream()
            .map(work -> work.name + (work.name.equals("partitions") ? ":parquet:duckdb:0.2" : ""))
            .toList());
    sets.put("spellings", Spellings.ALL.stream().map(work -> work.name).toList());
    sets.put("itself", AGAINST_ITSELF.stream().map(work -> work.name).toList());
    // As JSON, lineitem takes 750 MB at this scale.
    sets.put(
        "sources",
        List.of("json:parquet:duckdb:0.38", "json-infer:parquet:duckdb:0.38", "parquet", "zip"));
    sets.put(
        "sources-tenfold",
        List.of("json:parquet:none:3.8", "parquet:parquet:none:10", "zip:parquet:none:10"));
    sets.put("feeds", List.of("months:parquet:earlier", "idle", "compact", "upsert"));
    sets.put("start", List.of("nine", "help", "ddl"));
    sets.put("spark", List.of("months:orc:spark", "months:avro:spark"));
    sets.put(
        "iceberg",
        List.of(
            "months:iceberg", "weblog:iceberg", "months:iceberg:spark", "weblog:iceberg:spark"));
    sets.put("hive", FORMATS.stream().map(format -> "months:" + format + ":hive").toList());
    return sets;
  }

  static Workload named(String name) {
    return ALL.stream()
        .filter(work -> work.name.equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("There is no workload " + name + "."));
  }

  private static Workload byMonth(String name, String description) {
    return new Workload(name, description, LINEITEM, BY_MONTH);
  }
}
