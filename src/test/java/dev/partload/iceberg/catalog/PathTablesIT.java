package dev.partload.iceberg.catalog;

import dev.partload.catalog.Catalog;
import dev.partload.catalog.registry.Catalogs;
import dev.partload.testing.Cluster;
import java.io.IOException;
import org.apache.hadoop.fs.Path;

/** The contract on HDFS, where a commit is a rename. */
class PathTablesIT extends IcebergTablesContract {
  @Override
  Catalog open() throws IOException {
    return Catalogs.builtIn(new Path(Cluster.shared().uri() + "/iceberg-" + name.database()), conf);
  }
}
