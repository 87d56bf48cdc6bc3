package dev.partload.catalog;

import dev.partload.testing.Cluster;
import java.io.IOException;
import org.apache.hadoop.fs.Path;

class BuiltInCatalogOnHdfsIT extends CatalogContract {
  @Override
  Catalog open() throws IOException {
    return Catalogs.builtIn(new Path("/built-in/" + database), Cluster.shared().configuration());
  }

  @Override
  int manyPartitions() {
    return 2526;
  }
}
