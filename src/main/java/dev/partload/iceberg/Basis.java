package dev.partload.iceberg;

import dev.partload.iceberg.history.TableVersion;
import dev.partload.iceberg.scan.IcebergScan;
import dev.partload.table.Table;
import org.jspecify.annotations.Nullable;

/** The version of a table that a write reads and is planned on. */
final class Basis {
  private final IcebergSite site;
  private final Table definition;
  private final TableVersion version;
  private final boolean isPinned;
  private @Nullable IcebergScan scan;

  /** Takes whether the write goes by all the rows of the partitions that it changes. */
  Basis(IcebergSite site, Table definition, TableVersion version, boolean isPinned) {
    this.site = site;
    this.definition = definition;
    this.version = version;
    this.isPinned = isPinned;
  }

  Table definition() {
    return definition;
  }

  TableVersion version() {
    return version;
  }

  boolean isPinned() {
    return isPinned;
  }

  IcebergScan scan() {
    if (scan == null) {
      scan = new IcebergScan(site.conf(), definition.name(), version.table());
    }
    return scan;
  }
}
