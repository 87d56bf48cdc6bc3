package dev.partload.format.parquet.read;

import dev.partload.format.parquet.file.Footer;
import dev.partload.io.InputFile;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.SchemaElement;

/** The Hive types of a file's own schema. */
public final class FileColumns {
  private FileColumns() {}

  public static List<Column> of(InputFile file, Configuration conf) throws IOException {
    try (FSDataInputStream in = file.open(conf)) {
      try {
        return fields(FileNode.root(Footer.readSchema(in, file.length())));
      } catch (IOException e) {
        throw new IllegalArgumentException(e.getMessage(), e);
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private static List<Column> fields(FileNode group) {
    List<Column> fields = new ArrayList<>();
    for (FileNode node : group.children()) {
      fields.add(new Column(node.element().name, ofField(node)));
    }
    return fields;
  }

  private static ColumnType ofField(FileNode node) {
    return node.isRepeated() ? ColumnType.array(ofValue(node)) : ofValue(node);
  }

  private static ColumnType ofValue(FileNode node) {
    if (node.isLeaf()) {
      if (StoredType.isShownAsText(node.element())) {
        return ColumnType.STRING;
      }
      ColumnType type = StoredType.of(node.element());
      return type.isText() && !isText(node.element()) ? ColumnType.BINARY : type;
    }
    FileNode entries = node.children().get(0);
    ConvertedType annotation = node.element().converted_type;
    if (annotation == null || node.children().size() > 1 || !entries.isRepeated()) {
      return ColumnType.struct(fields(node));
    } else if (annotation != ConvertedType.LIST && entries.children().size() == 2) {
      return ColumnType.map(ofField(entries.children().get(0)), ofField(entries.children().get(1)));
    }
    return ColumnType.array(
        SchemaMatch.isElementItself(entries, node)
            ? ofValue(entries)
            : ofField(entries.children().get(0)));
  }

  private static boolean isText(SchemaElement leaf) {
    return leaf.converted_type == ConvertedType.UTF8
        || leaf.converted_type == ConvertedType.ENUM
        || leaf.converted_type == ConvertedType.JSON
        || (leaf.isSetLogicalType() && leaf.logicalType.isSetSTRING());
  }
}
