package dev.partload.testing;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Iceberg's own REST catalog in a process of its own, on loopback. */
public final class IcebergRest implements AutoCloseable {
  private static IcebergRest shared;

  private final Server server = new Server("iceberg-rest");
  private final Map<String, String> properties = new HashMap<>();
  private final String uri;

  /**
   * Starts one for a single test, which closes it.
   *
   * @param settings the catalog's properties. With "token", every call must bear it. Those that
   *     start with "vend." are handed out with each table.
   */
  public IcebergRest(Map<String, String> settings) throws IOException {
    properties.put("warehouse", "file:" + server.folder().resolve("warehouse"));
    properties.putAll(settings);
    List<String> arguments = new ArrayList<>(List.of("-Xmx512m", "RestServer"));
    properties.forEach((key, value) -> arguments.add(key + "=" + value));
    server.start(Peer.build("iceberg-rest"), arguments);
    uri = "http://127.0.0.1:" + server.readLine();
    server.discardOutput();
  }

  /**
   * With its tables in a local folder. All tests share it, so each makes a namespace of its own.
   */
  public static synchronized IcebergRest shared() throws IOException {
    if (shared == null) {
      shared = new IcebergRest(Map.of());
    }
    return shared;
  }

  /** Starts one with its tables in this bucket of {@link S3#shared()}, whose keys it vends. */
  public static IcebergRest onS3(String bucket) throws IOException {
    Map<String, String> access = S3.shared().icebergProperties();
    Map<String, String> settings = new HashMap<>(access);
    access.forEach((key, value) -> settings.put("vend." + key, value));
    settings.put("io-impl", "org.apache.iceberg.aws.s3.S3FileIO");
    settings.put("warehouse", "s3://" + bucket + "/warehouse");
    return new IcebergRest(settings);
  }

  public String uri() {
    return uri;
  }

  /** Where new tables go. */
  public String warehouse() {
    return properties.get("warehouse");
  }

  /** The properties of a client's catalog. */
  public Map<String, String> clientProperties() {
    Map<String, String> client = new HashMap<>(Map.of("type", "rest", "uri", uri));
    if (properties.containsKey("token")) {
      client.put("token", properties.get("token"));
    }
    return client;
  }

  @Override
  public void close() {
    server.close();
  }
}
