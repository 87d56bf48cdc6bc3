package dev.partload.format.parquet;

import dev.partload.format.BatchWriter;
import dev.partload.format.WriterFactory;
import dev.partload.format.WriterResources;
import dev.partload.io.FileRange;
import dev.partload.io.InputFile;
import dev.partload.table.BatchReader;
import dev.partload.table.Column;
import dev.partload.table.FileLayout;
import dev.partload.table.Storage;
import dev.partload.table.StorageFormat;
import dev.partload.table.TableName;
import dev.partload.table.Values;
import dev.partload.table.Vectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;

/** Writes and reads files with partload, and opens them with DuckDB and parquet-java. */
final class ParquetFiles {
  static final ParquetFormat FORMAT = new ParquetFormat();
  static final WriterResources ROOMY = new WriterResources(64 << 20, 1);
  static final Configuration CONF = new Configuration(false);

  private ParquetFiles() {}

  static FileLayout layout(String columns) {
    return layout(columns, Map.of());
  }

  static FileLayout layout(String columns, Map<String, String> properties) {
    return new FileLayout(
        new TableName("db", "t"),
        Column.parseList(columns),
        Storage.of(StorageFormat.PARQUET),
        properties);
  }

  static void write(
      Path file, FileLayout layout, WriterResources resources, List<? extends List<?>> rows)
      throws IOException {
    try (WriterFactory writers = FORMAT.writers(layout, CONF, resources)) {
      write(file, layout, writers, rows);
    }
  }

  static void write(
      Path file, FileLayout layout, WriterFactory writers, List<? extends List<?>> rows)
      throws IOException {
    VectorizedRowBatch batch = Vectors.batch(layout.columns());
    try (FSDataOutputStream out = new FSDataOutputStream(Files.newOutputStream(file), null)) {
      BatchWriter writer = writers.create(out);
      for (List<?> row : rows) {
        for (int i = 0; i < row.size(); i++) {
          Values.set(batch.cols[i], layout.columns().get(i).type(), batch.size, row.get(i));
        }
        if (++batch.size == batch.getMaxSize()) {
          writer.write(batch);
          batch.reset();
        }
      }
      writer.write(batch);
      writer.finish();
    }
  }

  static List<List<Object>> read(Path file, FileLayout layout) throws IOException {
    return read(file, layout, 0, Files.size(file), CONF);
  }

  static List<List<Object>> read(
      Path file, FileLayout layout, long start, long end, Configuration conf) throws IOException {
    InputFile input =
        new InputFile(
            new org.apache.hadoop.fs.Path(file.toUri()), file.toString(), Files.size(file), 0);
    BitSet all = new BitSet();
    all.set(0, layout.columns().size());
    List<List<Object>> rows = new ArrayList<>();
    try (BatchReader reader = FORMAT.open(layout, all, new FileRange(input, start, end), conf)) {
      for (VectorizedRowBatch batch; (batch = reader.next()) != null; ) {
        for (int row = 0; row < batch.size; row++) {
          rows.add(Values.row(batch.cols, layout.columns(), row));
        }
      }
    }
    return rows;
  }

  static ParquetFileReader openWithParquetJava(Path file) throws IOException {
    return ParquetFileReader.open(
        new LocalInputFile(file),
        ParquetReadOptions.builder(new PlainParquetConfiguration())
            .usePageChecksumVerification()
            .build());
  }

  /** Runs a statement in which {@code FILE} stands for the file, and joins each row with '|'. */
  static List<String> duckDb(String sql, Path file) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      if (statement.execute(sql.replace("FILE", "'" + file + "'"))) {
        try (ResultSet result = statement.getResultSet()) {
          while (result.next()) {
            StringJoiner row = new StringJoiner("|");
            for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
              row.add(result.getString(i));
            }
            rows.add(row.toString());
          }
        }
      }
    }
    return rows;
  }
}
