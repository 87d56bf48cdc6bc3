package dev.partload.binary;

import dev.partload.delimited.ValueRules;
import dev.partload.input.ColumnDefault;
import dev.partload.input.RangeReader;
import dev.partload.input.Source;
import dev.partload.io.InputFile;
import dev.partload.table.StorageFormat;
import dev.partload.table.type.Column;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Parquet, ORC and Avro files, in any mix.
 *
 * @param format null if each file's marks tell it
 * @param stored the columns of every file, or null if they or their formats differ. With these, a
 *     task need not open each file to ask
 */
record BinarySource(
    List<Column> columns,
    @Nullable StorageFormat format,
    @Nullable List<Column> stored,
    ValueRules rules,
    Map<String, ColumnDefault> defaults)
    implements Source {
  BinarySource {
    columns = Column.indexed(columns);
  }

  DescribedFile describe(InputFile file, Configuration conf) throws IOException {
    return format == null || stored == null
        ? DescribedFile.of(file, format, rules.zone(), conf)
        : new DescribedFile(file, format, stored);
  }

  @Override
  public boolean isSplittable(InputFile file, Configuration conf) {
    return true;
  }

  @Override
  public RangeReader reader(BitSet wanted, Configuration conf) {
    return new BinaryReader(this, wanted, conf);
  }

  @Override
  public Source withDefaults(Map<String, ColumnDefault> byColumn) {
    return new BinarySource(columns, format, stored, rules, Map.copyOf(byColumn));
  }
}
