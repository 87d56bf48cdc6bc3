package dev.partload.io.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.io.Locations;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Keeps keys out of a job's configuration, which is stored and shown. They travel in its {@link
 * Credentials}, where Hadoop's key store "user:///" finds them, for S3A as for our client.
 */
public final class S3Secrets {
  private static final String SECRET =
      "^fs[.]s3[an]?[.](.*[.])?(access[.]key|secret[.]key|session[.](token|key)|proxy[.]password"
          + "|(server-side-)?encryption[.]key|awsAccessKeyId|awsSecretAccessKey)$";
  private static final String USERS_STORE = "user:///";

  private S3Secrets() {}

  public static boolean isSecret(String property) {
    return property.matches(SECRET);
  }

  /** For a job in this process, whose tasks have the environment and credentials of its user. */
  public static void hide(Configuration job) throws IOException {
    Credentials secrets = new Credentials();
    move(job, secrets);
    UserGroupInformation.getCurrentUser().addCredentials(secrets);
  }

  /** For a job on a cluster, which reads or writes these places. Only those on S3 count. */
  public static void handOver(
      Configuration job,
      Credentials secrets,
      Collection<Path> places,
      Map<String, String> environment)
      throws IOException {
    Credentials found = new Credentials();
    Set<List<Object>> seen = new HashSet<>();
    for (Path place : places) {
      if (Locations.isOnS3(place) && S3Settings.usesOwnClient(job)) {
        String bucket = place.toUri().getAuthority();
        Map<String, String> vended = S3Settings.vendedFor(bucket, S3Settings.key(place));
        if (seen.add(List.of(bucket, vended))) {
          S3Handover.add(job, found, bucket, vended, environment);
        }
      }
    }
    move(job, secrets);
    secrets.addAll(found);
    if (found.numberOfSecretKeys() > 0) {
      addUsersStore(job);
    }
  }

  private static void move(Configuration job, Credentials secrets) {
    for (Map.Entry<String, String> secret : job.getValByRegex(SECRET).entrySet()) {
      secrets.addSecretKey(new Text(secret.getKey()), secret.getValue().getBytes(UTF_8));
      // One that is only unset comes back when Hadoop reads its files again.
      job.set(secret.getKey(), "");
      addUsersStore(job);
    }
  }

  /** After the user's own, which go before the properties too. */
  private static void addUsersStore(Configuration job) {
    String name = "hadoop.security.credential.provider.path";
    String stores = job.getTrimmed(name, "");
    if (!stores.contains(USERS_STORE)) {
      job.set(name, stores.isEmpty() ? USERS_STORE : stores + "," + USERS_STORE);
    }
  }
}
