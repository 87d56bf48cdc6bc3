package dev.partload.io.s3;

import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.alias.CredentialProviderFactory;
import org.jspecify.annotations.Nullable;

/**
 * S3A's properties for one location: what its catalog vended, or else fs.s3a.bucket.BUCKET.NAME, or
 * else fs.s3a.NAME. Hadoop's defaults do not count, since they have a dead endpoint tried for
 * minutes.
 */
final class S3Options {
  static final String PREFIX = "fs.s3a.";
  static final String ENDPOINT = "endpoint";
  static final String REGION = "endpoint.region";
  static final String PATH_STYLE = "path.style.access";
  static final String ACCESS_KEY = "access.key";
  static final String SECRET_KEY = "secret.key";
  static final String SESSION_TOKEN = "session.token";
  static final String ENCRYPTION = "encryption.algorithm";
  static final String ENCRYPTION_KEY = "encryption.key";
  static final String STORAGE_CLASS = "create.storage.class";
  static final String KEY_STORES = "security.credential.provider.path";

  /** To pass over one of these would sign, address or encrypt in another way than was asked. */
  private static final List<String> ONLY_IN_S3A =
      List.of(
          "delegation.token.binding",
          "custom.signers",
          "signing-algorithm",
          "encryption.context",
          "accesspoint.arn");

  private final Configuration conf;
  private final String bucket;
  private final Map<String, String> vended;
  private final Map<String, String> environment;
  private @Nullable Configuration withKeyStores;

  S3Options(
      Configuration conf,
      String bucket,
      Map<String, String> vended,
      Map<String, String> environment) {
    this.conf = conf;
    this.bucket = bucket;
    this.vended = vended;
    this.environment = environment;
  }

  static void refuseEmptyEndpoints(Configuration conf) {
    conf.getValByRegex("^fs[.]s3a[.](bucket[.].+[.])?endpoint$")
        .forEach(
            (name, value) -> {
              if (value.isBlank()) {
                throw emptyEndpoint(name);
              }
            });
  }

  static UsageException emptyEndpoint(String source) {
    return new UsageException(
        source
            + " is given but empty, as from a variable that is not set, and the calls would go to"
            + " Amazon. Give the address of your S3, or leave it out if Amazon's is meant.");
  }

  static UsageException onlyInS3a(String what) {
    return new UsageException(
        "partload's own S3 client does not have "
            + Messages.printable(what)
            + ". Use Hadoop's, with -D "
            + S3Settings.CLIENT
            + "=hadoop and hadoop-aws on the classpath.");
  }

  void refuseWhatOnlyS3aHas() {
    for (String name : ONLY_IN_S3A) {
      if (!get(name, "").isEmpty()) {
        throw onlyInS3a(source(name));
      }
    }
  }

  /** The property that holds for this bucket. */
  String property(String name) {
    return isChosen(ofBucket(name)) ? ofBucket(name) : PREFIX + name;
  }

  String ofBucket(String name) {
    return PREFIX + "bucket." + bucket + "." + name;
  }

  /** For messages. */
  String source(String name) {
    return vended.containsKey(name) ? "The catalog's " + name : property(name);
  }

  @Nullable String get(String name) {
    if (vended.containsKey(name)) {
      return vended.get(name).strip();
    }
    return isChosen(property(name)) ? conf.getTrimmed(property(name)) : null;
  }

  /** An empty value counts as none. */
  String get(String name, String standard) {
    String value = get(name);
    return value == null || value.isEmpty() ? standard : value;
  }

  boolean isOn(String name, boolean standard) {
    String value = get(name, Boolean.toString(standard));
    if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw wrong(name, "true or false");
    }
    return Boolean.parseBoolean(value);
  }

  /** A count, or a size such as 64M. */
  int number(String name, int standard, int least, int most) {
    try {
      long value = get(name) == null ? standard : conf.getLongBytes(property(name), standard);
      if (value >= least && value <= most) {
        return (int) value;
      }
    } catch (IllegalArgumentException e) {
      // The message below says what it takes.
    }
    throw wrong(name, "a number from " + least + " to " + most);
  }

  Duration time(String name, Duration standard) {
    try {
      return get(name) == null
          ? standard
          : Duration.ofMillis(conf.getTimeDuration(property(name), 0, TimeUnit.MILLISECONDS));
    } catch (IllegalArgumentException e) {
      throw wrong(name, "a time such as 30s");
    }
  }

  /** As {@link #get}, but also from Hadoop's key stores. Empty if there is none. */
  String secret(String name) throws IOException {
    return secretBeside(name, name);
  }

  /** From the same place as the other, so that one account's key never gets another's token. */
  String secretBeside(String name, String other) throws IOException {
    if (vended.containsKey(other)) {
      return vended.getOrDefault(name, "");
    }
    return stored(stored(ofBucket(other)).isEmpty() ? PREFIX + name : ofBucket(name));
  }

  @Nullable String variable(String name) {
    return environment.get(name);
  }

  String profileName() {
    String named = environment.getOrDefault("AWS_PROFILE", "").strip();
    return named.isEmpty() ? "default" : named;
  }

  /** Hadoop drops an empty value from a file, such as one that was made from a template. */
  void refuseEmptyEndpointInAFile() {
    Configuration withEmpties = new Configuration(conf);
    withEmpties.setAllowNullValueProperties(true);
    withEmpties.reloadConfiguration();
    S3Options reread = new S3Options(withEmpties, bucket, vended, environment);
    if (reread.isChosen(reread.property(ENDPOINT))) {
      throw emptyEndpoint(reread.property(ENDPOINT));
    }
  }

  private String stored(String property) throws IOException {
    if (withKeyStores == null) {
      withKeyStores = new Configuration(conf);
      String general = CredentialProviderFactory.CREDENTIAL_PROVIDER_PATH;
      // A key store in a bucket could only be read with the keys that are in it.
      String stores = get(KEY_STORES, "") + "," + conf.getTrimmed(general, "");
      withKeyStores.setStrings(
          general,
          Arrays.stream(stores.split("\\s*,\\s*", -1))
              .filter(store -> !store.isEmpty() && !store.matches("\\w+://s3a?@.*"))
              .toArray(String[]::new));
    }
    char[] value = withKeyStores.getPassword(property);
    return value == null ? "" : new String(value).strip();
  }

  /** A task's settings name the job's file as a further source of each. */
  private boolean isChosen(String property) {
    String[] sources = conf.getPropertySources(property);
    return sources != null && Arrays.stream(sources).noneMatch(s -> s.endsWith("-default.xml"));
  }

  private UsageException wrong(String name, String expected) {
    return new UsageException(
        source(name) + " takes " + expected + ", not " + Messages.quote(get(name, "")) + ".");
  }
}
