package dev.partload.sql.subquery;

import dev.partload.input.RangeReader;
import dev.partload.input.Source;
import dev.partload.input.SourceFile;
import dev.partload.io.InputFile;
import dev.partload.plan.Query;
import dev.partload.table.type.Column;
import dev.partload.table.type.ColumnType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The rows that other queries give. Each file belongs to one branch, whose number it carries as a
 * further partition value, so one job reads all branches of a union and nothing is stored between.
 *
 * @param branches each with an output for each column, except for those that come from the
 *     explosion
 * @param explosion what becomes of the last output, if that is to be exploded
 */
public record SubquerySource(
    List<Column> columns, List<Query> branches, @Nullable Explosion explosion) implements Source {
  /**
   * Makes a row of each element or entry. Its values are the last columns.
   *
   * @param type of the array or map
   * @param numbered whether the position comes before them
   * @param outer whether an empty or NULL collection gives one row of NULLs
   */
  public record Explosion(ColumnType type, boolean numbered, boolean outer)
      implements Serializable {
    public List<Column> columns() {
      List<Column> columns = new ArrayList<>();
      if (numbered) {
        columns.add(new Column("pos", ColumnType.INT));
      }
      if (type.kind() == ColumnType.Kind.MAP) {
        columns.add(new Column("key", type.child(0)));
      }
      String name = numbered ? "val" : type.kind() == ColumnType.Kind.MAP ? "value" : "col";
      columns.add(new Column(name, type.child(type.fields().size() - 1)));
      return columns;
    }
  }

  /** A file of a branch, as one of the whole. */
  public static SourceFile inBranch(int branch, SourceFile file) {
    List<String> values = new ArrayList<>(file.partitionValues());
    values.add(Integer.toString(branch));
    return file.withPartitionValues(values);
  }

  static int branchOf(SourceFile file) {
    return Integer.parseInt(file.partitionValues().get(file.partitionValues().size() - 1));
  }

  static SourceFile asItsBranchSeesIt(SourceFile file) {
    return file.withPartitionValues(
        file.partitionValues().subList(0, file.partitionValues().size() - 1));
  }

  @Override
  public boolean isSplittable(InputFile file, Configuration conf) {
    return true;
  }

  @Override
  public boolean isOfTables() {
    return true;
  }

  @Override
  public RangeReader reader(BitSet wanted, Configuration conf) {
    return new SubqueryRanges(this, wanted, conf);
  }
}
