package dev.partload.catalog.builtin;

import dev.partload.testing.Cluster;
import java.io.IOException;
import org.apache.hadoop.fs.Path;

class BuiltInCatalogOnHdfsIT extends BuiltInContract {
  BuiltInCatalogOnHdfsIT() {
    Cluster.closeFilesSooner(conf);
  }

  @Override
  Path warehouse() throws IOException {
    return new Path(Cluster.shared().uri() + "/built-in/" + database);
  }
}
