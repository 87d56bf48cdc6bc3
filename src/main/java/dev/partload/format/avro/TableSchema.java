package dev.partload.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.table.FileLayout;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A table's Avro schema: its literal, or what its URL holds, or else one made from its columns. */
final class TableSchema {
  private static final String LITERAL = "avro.schema.literal";
  private static final String URL = "avro.schema.url";

  private TableSchema() {}

  /** The schema of a layout that has been resolved. */
  static Schema of(FileLayout layout) {
    String literal = property(layout, LITERAL);
    try {
      return literal == null
          ? new SchemaOfColumns().of(layout)
          : new Schema.Parser().parse(literal);
    } catch (AvroRuntimeException e) {
      throw refusal(layout, e);
    }
  }

  /** The layout with the schema as a literal if it has a URL, and with the schema's columns. */
  static FileLayout resolve(FileLayout layout, Configuration conf) throws IOException {
    Map<String, String> properties = new HashMap<>(layout.properties());
    String url = property(layout, URL);
    if (url != null && property(layout, LITERAL) == null) {
      properties.put(LITERAL, fetch(layout, url, conf));
    }
    FileLayout inlined =
        new FileLayout(layout.table(), layout.columns(), layout.storage(), properties);
    Schema schema = of(inlined);
    if (property(inlined, LITERAL) == null) {
      return layout;
    }
    try {
      return new FileLayout(
          layout.table(), HiveTypes.columns(schema), layout.storage(), properties);
    } catch (AvroRuntimeException e) {
      throw refusal(layout, e);
    }
  }

  private static @Nullable String property(FileLayout layout, String name) {
    String value = layout.properties().get(name);
    return "none".equals(value) ? null : value;
  }

  private static String fetch(FileLayout layout, String url, Configuration conf)
      throws IOException {
    try (InputStream in = open(new Path(url), conf)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (FileNotFoundException | IllegalArgumentException e) {
      throw new UsageException(
          "The table "
              + layout.table()
              + " has its schema at "
              + Messages.quote(url)
              + ", where there is no file. Put it there, or change "
              + URL
              + ".",
          e);
    }
  }

  private static InputStream open(Path path, Configuration conf) throws IOException {
    return path.getFileSystem(conf).open(path);
  }

  private static UsageException refusal(FileLayout layout, AvroRuntimeException cause) {
    return new UsageException(
        "The table "
            + layout.table()
            + " has no Avro schema that Hive can use: "
            + Messages.printable(String.valueOf(cause.getMessage()))
            + ". Change its columns or its schema, or store it as parquet or orc.",
        cause);
  }
}
