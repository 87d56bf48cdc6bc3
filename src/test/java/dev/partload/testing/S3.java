package dev.partload.testing;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * S3Proxy, on loopback, in a process that all tests share. It keeps each object as a file, so,
 * unlike S3, it cannot hold both "a" and "a/b".
 */
public final class S3 {
  public static final String KEY = "partload";
  public static final String SECRET = "dummy-secret-of-the-tests";
  public static final String REGION = "us-east-1";

  /** An endpoint on loopback where nothing listens. With none, a client would call Amazon. */
  public static final String NOWHERE = "http://127.0.0.1:1";

  private static S3 shared;

  private final Server server = new Server("s3");
  private final AtomicInteger buckets = new AtomicInteger();
  private final String endpoint;
  private final S3Client client;

  private S3() throws IOException {
    server.start(Peer.build("s3"), List.of("-Xmx512m", "S3Server", "buckets", KEY, SECRET));
    endpoint = "http://127.0.0.1:" + server.readLine();
    server.discardOutput();
    client =
        S3Client.builder()
            .endpointOverride(URI.create(endpoint))
            .region(Region.of(REGION))
            .forcePathStyle(true)
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .credentialsProvider(
                StaticCredentialsProvider.create(AwsBasicCredentials.create(KEY, SECRET)))
            .build();
  }

  public static synchronized S3 shared() throws IOException {
    if (shared == null) {
      shared = new S3();
    }
    return shared;
  }

  /** Makes the environment of a process lead to this endpoint alone, with the dummy keys. */
  public static void confine(Map<String, String> environment, String endpoint) {
    environment.keySet().removeIf(name -> name.startsWith("AWS_"));
    environment.put("AWS_ENDPOINT_URL", endpoint);
    environment.put("AWS_REGION", REGION);
    environment.put("AWS_ACCESS_KEY_ID", KEY);
    environment.put("AWS_SECRET_ACCESS_KEY", SECRET);
    environment.put("AWS_EC2_METADATA_DISABLED", "true");
  }

  public String endpoint() {
    return endpoint;
  }

  /** What leads partload here. */
  public Map<String, String> hadoopSettings() {
    return Map.of(
        "fs.s3a.endpoint", endpoint,
        "fs.s3a.endpoint.region", REGION,
        "fs.s3a.access.key", KEY,
        "fs.s3a.secret.key", SECRET);
  }

  /** What leads Iceberg's own client here. */
  public Map<String, String> icebergProperties() {
    return Map.of(
        "client.region", REGION,
        "s3.endpoint", endpoint,
        "s3.path-style-access", "true",
        "s3.access-key-id", KEY,
        "s3.secret-access-key", SECRET);
  }

  /** Makes an empty bucket, and returns its name. */
  public String newBucket() throws IOException {
    String name = "bucket" + buckets.incrementAndGet();
    Files.createDirectories(server.folder().resolve("buckets").resolve(name));
    return name;
  }

  public void put(String bucket, String key, String text) {
    client.putObject(put -> put.bucket(bucket).key(key), RequestBody.fromString(text));
  }

  /** The keys of its objects, in order, without the folders that S3Proxy shows. */
  public List<String> keys(String bucket) {
    return client.listObjectsV2Paginator(list -> list.bucket(bucket)).contents().stream()
        .map(S3Object::key)
        .filter(key -> !key.endsWith("/"))
        .toList();
  }

  public S3Client client() {
    return client;
  }
}
