package dev.partload.catalog;

import dev.partload.table.Table;
import dev.partload.table.TableName;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * What a catalog of Hive tables holds of an Iceberg table. The rest is in the table's metadata.
 *
 * @param metadataFile the current one, or null if the folder's highest version is
 * @param identity the table's UUID, where the catalog knows it
 * @param external whether dropping it leaves its files
 */
public record IcebergEntry(
    TableName name,
    String location,
    @Nullable String metadataFile,
    @Nullable String identity,
    boolean external) {

  /** Gives the table as its metadata describes it. */
  public interface Reader {
    Table read(IcebergEntry entry) throws IOException;
  }
}
