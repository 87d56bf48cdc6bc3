package dev.partload.io.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.profiles.ProfileFile;

/** Gives a cluster's tasks what only the submitter's environment and files say of a bucket. */
final class S3Handover {
  private S3Handover() {}

  /** What a catalog has vended is on its way already, and goes first. */
  static void add(
      Configuration job,
      Credentials secrets,
      String bucket,
      Map<String, String> vended,
      Map<String, String> environment)
      throws IOException {
    S3Options options = new S3Options(job, bucket, vended, environment);
    ProfileFile profiles = ProfileFile.defaultProfileFile();
    S3Endpoint endpoint = S3Endpoint.of(options, profiles);
    if (!vended.containsKey(S3Options.REGION)) {
      job.set(options.ofBucket(S3Options.REGION), endpoint.region());
    }
    if (!vended.containsKey(S3Options.ENDPOINT) && endpoint.address() != null) {
      job.set(options.ofBucket(S3Options.ENDPOINT), endpoint.address().toString());
    }
    Optional<AwsCredentialsProvider> personal =
        vended.containsKey(S3Options.ACCESS_KEY)
            ? Optional.empty()
            : S3Keys.personal(options, profiles);
    if (personal.isPresent()) {
      AwsCredentials keys = personal.get().resolveCredentials();
      Map.of(
              S3Options.ACCESS_KEY, keys.accessKeyId(),
              S3Options.SECRET_KEY, keys.secretAccessKey(),
              S3Options.SESSION_TOKEN,
                  keys instanceof AwsSessionCredentials session ? session.sessionToken() : "")
          .forEach(
              (name, value) ->
                  secrets.addSecretKey(new Text(options.ofBucket(name)), value.getBytes(UTF_8)));
    }
  }
}
