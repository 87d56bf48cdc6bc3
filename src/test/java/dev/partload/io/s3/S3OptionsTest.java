package dev.partload.io.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partload.io.UsageException;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.profiles.ProfileFile;

/** The settings alone. No client is made here, so nothing can be sent, whatever they come to. */
class S3OptionsTest {
  private final Configuration conf = new Configuration(/* loadDefaults= */ false);
  private final Map<String, String> vended = new HashMap<>();
  private final Map<String, String> environment = new HashMap<>();
  private String profiles = "";

  @Test
  void theNearestSourceGivesTheEndpoint() {
    assertThat(endpoint()).isEqualTo(new S3Endpoint(null, "us-east-1", false));
    profiles = "[default]\nendpoint_url = http://127.0.0.1:1\nregion = eu-west-1\n";
    assertThat(endpoint())
        .isEqualTo(new S3Endpoint(URI.create("http://127.0.0.1:1"), "eu-west-1", true));
    profiles += "services = own\n[services own]\ns3 =\n  endpoint_url = http://127.0.0.1:2\n";
    assertThat(endpoint().address()).hasPort(2);
    environment.put("AWS_ENDPOINT_URL", "http://127.0.0.1:3");
    assertThat(endpoint().address()).hasPort(3);
    environment.put("AWS_ENDPOINT_URL_S3", "http://127.0.0.1:4");
    assertThat(endpoint().address()).hasPort(4);
    conf.set("fs.s3a.endpoint", "127.0.0.1:5");
    assertThat(endpoint().address()).hasPort(5).hasScheme("https");
    conf.set("fs.s3a.bucket.b.endpoint", "127.0.0.1:6");
    conf.set("fs.s3a.connection.ssl.enabled", "false");
    assertThat(endpoint().address()).hasPort(6).hasScheme("http");
    vended.put("endpoint", "http://127.0.0.1:7");
    assertThat(endpoint().address()).hasPort(7);
  }

  @ParameterizedTest
  @CsvSource({
    "s3.eu-central-1.amazonaws.com, eu-central-1, false",
    "bucket.vpce-1.s3.us-gov-west-1.vpce.amazonaws.com, us-gov-west-1, false",
    "s3.example.com, ap-south-1, true"
  })
  void theHostTellsTheRegionAndTheStyle(String host, String region, boolean pathStyle) {
    conf.set("fs.s3a.endpoint", host);
    environment.put("AWS_DEFAULT_REGION", "ap-south-1");

    assertThat(endpoint())
        .isEqualTo(new S3Endpoint(URI.create("https://" + host), region, pathStyle));
    conf.setBoolean("fs.s3a.path.style.access", !pathStyle);
    assertThat(endpoint().pathStyle()).isEqualTo(!pathStyle);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fs.s3a.endpoint",
        "fs.s3a.bucket.b.endpoint",
        "AWS_ENDPOINT_URL",
        "AWS_ENDPOINT_URL_S3"
      })
  void anEmptyEndpointIsRefused(String name) {
    profiles = "[default]\nendpoint_url = http://127.0.0.1:1\n";
    if (name.startsWith("AWS")) {
      environment.put(name, " ");
    } else {
      conf.set(name, "");
    }

    assertThatThrownBy(this::endpoint)
        .isInstanceOf(UsageException.class)
        .hasMessageStartingWith(name + " is given but empty");
  }

  @Test
  void soIsOneInASiteFileButNotThatOfHadoopsDefaults(@TempDir java.nio.file.Path folder)
      throws IOException {
    conf.addResource("core-default.xml");
    assertThat(endpoint().address()).isNull();

    String xml =
        "<configuration><property><name>fs.s3a.endpoint</name><value></value></property></configuration>";
    conf.addResource(new Path(Files.writeString(folder.resolve("site.xml"), xml).toUri()));
    assertThatThrownBy(this::endpoint).hasMessageStartingWith("fs.s3a.endpoint is given but empty");
  }

  @Test
  void soIsOneForHadoopsOwnClient() {
    conf.set("partload.s3.client", "hadoop");
    S3Settings.install(conf);
    assertThat(conf.get("fs.s3a.impl")).isNull();

    conf.set("fs.s3a.bucket.b.endpoint", "");
    assertThatThrownBy(() -> S3Settings.install(conf)).hasMessageContaining("given but empty");
  }

  @ParameterizedTest
  @ValueSource(strings = {"http://", "http://:9000", "${env.UNSET}", "http://me:hush@127.0.0.1"})
  void soIsOneThatIsNoAddress(String text) {
    conf.set("fs.s3a.endpoint", text);

    assertThatThrownBy(this::endpoint)
        .hasMessageStartingWith("fs.s3a.endpoint is not an address")
        .hasMessageNotContaining("hush");
  }

  @Test
  void theNearestSourceGivesAllOfTheKeys() throws IOException {
    assertThat(S3Keys.personal(options(), profileFile())).isEmpty();
    profiles = "[profile p]\naws_access_key_id = p\naws_secret_access_key = ps\n";
    environment.put("AWS_PROFILE", "p");
    assertThat(keys().secretAccessKey()).isEqualTo("ps");
    environment.putAll(
        Map.of("AWS_ACCESS_KEY_ID", "e", "AWS_SECRET_ACCESS_KEY", "es", "AWS_SESSION_TOKEN", "et"));
    assertThat(keys()).isEqualTo(AwsSessionCredentials.create("e", "es", "et"));
    conf.set("fs.s3a.access.key", "c");
    assertThatThrownBy(this::keys).hasMessageStartingWith("Set both fs.s3a.access.key and");
    conf.set("fs.s3a.secret.key", "cs");
    conf.set("fs.s3a.session.token", "ct");
    assertThat(keys()).isEqualTo(AwsSessionCredentials.create("c", "cs", "ct"));
    conf.set("fs.s3a.bucket.b.access.key", "b");
    conf.set("fs.s3a.bucket.b.secret.key", "bs");
    assertThat(keys()).isEqualTo(AwsBasicCredentials.create("b", "bs"));
  }

  @Test
  void whatOnlyS3aCanDoIsRefusedAndNotPassedOver() {
    conf.set("fs.s3a.encryption.algorithm", "CSE-KMS");
    conf.set("fs.s3a.aws.credentials.provider", "com.example.VaultCredentialsProvider");
    conf.set("fs.s3a.bucket.b.custom.signers", "x");

    String wayOut = "-D partload.s3.client=hadoop";
    assertThatThrownBy(() -> NewObjects.of(options())).hasMessageContaining(wayOut);
    assertThatThrownBy(() -> S3Keys.of(options(), profileFile())).hasMessageContaining(wayOut);
    assertThatThrownBy(options()::refuseWhatOnlyS3aHas).hasMessageContaining(wayOut);
  }

  @Test
  void aJobsConfigurationGetsTheEndpointAndOnlyItsCredentialsGetSecrets() throws IOException {
    conf.set("fs.s3a.bucket.other.secret.key", "hush-1");
    conf.set("fs.s3a.proxy.password", "hush-2");
    environment.putAll(
        Map.of(
            "AWS_ENDPOINT_URL", "http://127.0.0.1:1",
            "AWS_ACCESS_KEY_ID", "hush-3",
            "AWS_SECRET_ACCESS_KEY", "hush-4"));
    Credentials secrets = new Credentials();

    S3Secrets.handOver(conf, secrets, List.of(new Path("s3a://b/in/a.csv")), environment);

    StringWriter stored = new StringWriter();
    conf.writeXml(stored);
    assertThat(stored.toString()).contains("http://127.0.0.1:1", "user:///").doesNotContain("hush");
    Map.of("bucket.other.secret.key", "hush-1", "bucket.b.secret.key", "hush-4")
        .forEach(
            (name, value) ->
                assertThat(secrets.getSecretKey(new Text("fs.s3a." + name)))
                    .asString(UTF_8)
                    .isEqualTo(value));
  }

  @Test
  void aJobThatNeedsNoBucketGetsNoKeysFromTheEnvironment() throws IOException {
    environment.putAll(Map.of("AWS_ACCESS_KEY_ID", "k", "AWS_SECRET_ACCESS_KEY", "s"));
    Credentials secrets = new Credentials();

    S3Secrets.handOver(conf, secrets, List.of(new Path("hdfs://n/a.csv")), environment);

    assertThat(secrets.numberOfSecretKeys()).isZero();
  }

  private S3Options options() {
    return new S3Options(conf, "b", vended, environment);
  }

  private S3Endpoint endpoint() {
    return S3Endpoint.of(options(), profileFile());
  }

  private AwsCredentials keys() throws IOException {
    return S3Keys.personal(options(), profileFile()).orElseThrow().resolveCredentials();
  }

  private ProfileFile profileFile() {
    return ProfileFile.builder().content(profiles).type(ProfileFile.Type.CONFIGURATION).build();
  }
}
