package dev.partload.io.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.io.Locations;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/** Leads s3:// and s3a:// to a client, and takes what a catalog says of a location. */
public final class S3Settings {
  /** "hadoop" leaves both schemes to the connectors that the site has set up. */
  static final String CLIENT = "partload.s3.client";

  private static final String VENDED = "partload.s3.vended:";

  /** Iceberg's names, and ours after "fs.s3a.". */
  private static final Map<String, String> NAMES =
      Map.of(
          "s3.endpoint", S3Options.ENDPOINT,
          "client.region", S3Options.REGION,
          "s3.region", S3Options.REGION,
          "s3.path-style-access", S3Options.PATH_STYLE,
          "s3.access-key-id", S3Options.ACCESS_KEY,
          "s3.secret-access-key", S3Options.SECRET_KEY,
          "s3.session-token", S3Options.SESSION_TOKEN,
          "s3.sse.type", S3Options.ENCRYPTION,
          "s3.sse.key", S3Options.ENCRYPTION_KEY,
          "s3.write.storage-class", S3Options.STORAGE_CLASS);

  private static final Set<String> ADDRESS =
      Set.of(S3Options.ENDPOINT, S3Options.REGION, S3Options.PATH_STYLE);

  private S3Settings() {}

  /** This loads no class of the SDK. */
  public static void install(Configuration conf) {
    String client = conf.getTrimmed(CLIENT, "own");
    switch (client) {
      case "own" -> {
        conf.set("fs.s3.impl", S3FileSystem.class.getName());
        conf.set("fs.s3a.impl", S3FileSystem.class.getName());
      }
      case "hadoop" -> S3Options.refuseEmptyEndpoints(conf);
      default ->
          throw new UsageException(
              "The property "
                  + CLIENT
                  + " takes own or hadoop, not "
                  + Messages.quote(client)
                  + ".");
    }
  }

  public static boolean isOfS3(String property) {
    return property.startsWith(S3Options.PREFIX);
  }

  static boolean usesOwnClient(Configuration conf) {
    return conf.getTrimmed(CLIENT, "own").equals("own");
  }

  /**
   * From now on, whatever lies under the location is reached with these of Iceberg's properties,
   * such as s3.endpoint and s3.access-key-id. They take the place of any that it had, and go before
   * the user's own. Other properties, and a location that is not on S3, are passed over.
   *
   * <p>They are kept in the user's {@link Credentials}, which Hadoop hands to the tasks of a job.
   *
   * @param location a table's, or the prefix of a storage credential, which may be just "s3"
   */
  public static void vend(String location, Map<String, String> properties) throws IOException {
    Properties known = new Properties();
    properties.forEach(
        (name, value) -> {
          if (NAMES.containsKey(name)) {
            known.put(NAMES.get(name), name.equals("s3.sse.type") ? algorithm(value) : value);
          }
        });
    String[] parts = location.split(":/*", 2);
    if (known.isEmpty() || !Locations.isS3Scheme(parts[0])) {
      return;
    }
    StringWriter text = new StringWriter();
    known.store(text, null);
    String prefix = parts.length == 1 ? "" : parts[1];
    Credentials vended = new Credentials();
    vended.addSecretKey(
        new Text(VENDED + (prefix.isEmpty() || prefix.endsWith("/") ? prefix : prefix + "/")),
        text.toString().getBytes(UTF_8));
    UserGroupInformation.getCurrentUser().addCredentials(vended);
  }

  /**
   * For a table's file outside its folders. Unless something was vended for it, its bucket is from
   * now on sought at the table's endpoint, if it has one. The keys stay the user's own, since the
   * vended ones hold only for those folders.
   */
  public static void vendAddress(Path file, Map<String, String> properties) throws IOException {
    String bucket = file.toUri().getAuthority();
    if (Locations.isOnS3(file)
        && properties.containsKey("s3.endpoint")
        && vendedFor(bucket, key(file)).isEmpty()) {
      Map<String, String> address = new HashMap<>(properties);
      address.keySet().removeIf(name -> !ADDRESS.contains(NAMES.getOrDefault(name, "")));
      vend("s3://" + bucket, address);
    }
  }

  /** What was vended for the longest prefix of this key, by our names. */
  static Map<String, String> vendedFor(String bucket, String key) throws IOException {
    Credentials all = UserGroupInformation.getCurrentUser().getCredentials();
    String place = VENDED + bucket + "/" + key + "/";
    Text best = null;
    for (Text alias : all.getAllSecretKeys()) {
      if (alias.toString().startsWith(VENDED)
          && place.startsWith(alias.toString())
          && (best == null || alias.getLength() > best.getLength())) {
        best = alias;
      }
    }
    Map<String, String> vended = new HashMap<>();
    if (best != null) {
      Properties stored = new Properties();
      stored.load(new StringReader(new String(all.getSecretKey(best), UTF_8)));
      stored.forEach((name, value) -> vended.put((String) name, (String) value));
    }
    return vended;
  }

  static String key(Path path) {
    return path.toUri().getPath().replaceAll("^/|/\\z", "");
  }

  private static String algorithm(String type) {
    return switch (type.toLowerCase(Locale.ROOT)) {
      case "none" -> "";
      case "s3" -> "AES256";
      case "kms" -> "SSE-KMS";
      case "custom" -> "SSE-C";
      default -> type;
    };
  }
}
