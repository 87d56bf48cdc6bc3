package dev.partload.catalog;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class BuiltInCatalogTest extends CatalogContract {
  @TempDir Path folder;

  @Override
  Catalog open() throws IOException {
    return Catalogs.builtIn(new org.apache.hadoop.fs.Path(folder + "/ware house%20"), conf);
  }

  @Override
  int manyPartitions() {
    return 2526;
  }
}
