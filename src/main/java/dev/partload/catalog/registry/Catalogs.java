package dev.partload.catalog.registry;

import dev.partload.catalog.Catalog;
import dev.partload.catalog.builtin.BuiltInCatalog;
import dev.partload.catalog.metastore.MetastoreCatalog;
import dev.partload.iceberg.catalog.MetastoreTables;
import dev.partload.iceberg.catalog.PathTables;
import dev.partload.iceberg.catalog.RestCatalog;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Opens a catalog. */
public final class Catalogs {
  private Catalogs() {}

  /** The catalog that lies in this warehouse. Nothing is created until something is written. */
  public static Catalog builtIn(Path warehouse, Configuration conf) throws IOException {
    return new BuiltInCatalog(warehouse, conf, entry -> PathTables.read(entry, conf));
  }

  /** A Hive metastore. Of several URIs, with commas between, the first that answers is used. */
  public static Catalog metastore(String uris, Configuration conf) {
    return new MetastoreCatalog(uris, conf, entry -> MetastoreTables.read(entry, conf));
  }

  /** An Iceberg REST catalog. It connects on first use. */
  public static Catalog rest(String uri, Map<String, String> properties, Configuration conf) {
    return new RestCatalog(uri, properties, conf);
  }
}
