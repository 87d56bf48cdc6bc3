package dev.partload.io.s3;

import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.ContainerCredentialsProvider;
import software.amazon.awssdk.auth.credentials.InstanceProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.auth.credentials.WebIdentityTokenFileCredentialsProvider;
import software.amazon.awssdk.profiles.ProfileFile;

/**
 * Whose keys sign the calls. The first source that is set up decides: where a chain would go on to
 * the machine's role, a profile that has lapsed or half a pair of keys is an error.
 */
final class S3Keys {
  private static final String PROVIDERS = "aws.credentials.provider";

  /** S3A's providers whose sources are looked at anyway, in either release of the SDK. */
  private static final Pattern USUAL =
      Pattern.compile(
          ".*[.](Simple|Temporary|EnvironmentVariable|IAMInstance|InstanceProfile|Profile|Container"
              + "|EC2Container|WebIdentityToken(File)?|Default)(AWS)?CredentialsProvider(Chain|Wrapper)?");

  private static final List<String> SIGNS_OF_KEYS =
      List.of(
          "aws_access_key_id",
          "role_arn",
          "credential_process",
          "sso_session",
          "sso_start_url",
          "login_session");

  private S3Keys() {}

  static AwsCredentialsProvider of(S3Options options, ProfileFile profiles) throws IOException {
    for (String provider : options.get(PROVIDERS, "").split("[\\s,]+", -1)) {
      if (provider.matches(".*[.]Anonymous(AWS)?CredentialsProvider")) {
        return AnonymousCredentialsProvider.create();
      }
      if (!provider.isEmpty() && !USUAL.matcher(provider).matches()) {
        throw S3Options.onlyInS3a(provider + ", which " + options.source(PROVIDERS) + " names");
      }
    }
    return personal(options, profiles)
        .orElseGet(
            () ->
                AwsCredentialsProviderChain.of(
                    ContainerCredentialsProvider.builder().build(),
                    InstanceProfileCredentialsProvider.builder().build()));
  }

  /** Those of the user, as opposed to the role of a machine, which a cluster's nodes have too. */
  static Optional<AwsCredentialsProvider> personal(S3Options options, ProfileFile profiles)
      throws IOException {
    Optional<AwsCredentialsProvider> given =
        fixed(
                options.secret(S3Options.ACCESS_KEY),
                options.secretBeside(S3Options.SECRET_KEY, S3Options.ACCESS_KEY),
                options.secretBeside(S3Options.SESSION_TOKEN, S3Options.ACCESS_KEY),
                "fs.s3a.access.key and fs.s3a.secret.key")
            .or(
                () ->
                    fixed(
                        variable(options, "AWS_ACCESS_KEY_ID"),
                        variable(options, "AWS_SECRET_ACCESS_KEY"),
                        variable(options, "AWS_SESSION_TOKEN"),
                        "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"));
    if (given.isPresent()) {
      return given;
    }
    if (!variable(options, "AWS_WEB_IDENTITY_TOKEN_FILE").isEmpty()) {
      return Optional.of(WebIdentityTokenFileCredentialsProvider.create());
    }
    String name = options.profileName();
    if (!name.equals("default") && profiles.profile(name).isEmpty()) {
      throw new UsageException(
          "AWS_PROFILE names " + Messages.quote(name) + ", which AWS's files do not have.");
    }
    return profiles
        .profile(name)
        .filter(profile -> SIGNS_OF_KEYS.stream().anyMatch(profile.properties()::containsKey))
        .map(
            profile ->
                ProfileCredentialsProvider.builder()
                    .profileFile(profiles)
                    .profileName(name)
                    .build());
  }

  private static Optional<AwsCredentialsProvider> fixed(
      String key, String secret, String token, String names) {
    if (key.isEmpty() != secret.isEmpty()) {
      throw new UsageException("Set both " + names + ", or neither.");
    }
    if (key.isEmpty()) {
      return Optional.empty();
    }
    AwsCredentials keys =
        token.isEmpty()
            ? AwsBasicCredentials.create(key, secret)
            : AwsSessionCredentials.create(key, secret, token);
    return Optional.of(StaticCredentialsProvider.create(keys));
  }

  private static String variable(S3Options options, String name) {
    return Objects.requireNonNullElse(options.variable(name), "").strip();
  }
}
