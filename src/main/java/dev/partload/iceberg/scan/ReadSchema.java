package dev.partload.iceberg.scan;

import dev.partload.format.FieldIdentity;
import dev.partload.table.FileLayout;
import dev.partload.table.type.Column;
import java.io.Serializable;
import java.util.List;

/**
 * The columns that are read from a table's data or delete files.
 *
 * @param stored has each type as the files hold it: a uuid as bytes, and a time as microseconds
 * @param shown the same columns as queries see them
 */
record ReadSchema(FileLayout stored, List<FieldIdentity> identities, List<Column> shown)
    implements Serializable {
  ReadSchema asStored() {
    return new ReadSchema(stored, identities, stored.columns());
  }
}
