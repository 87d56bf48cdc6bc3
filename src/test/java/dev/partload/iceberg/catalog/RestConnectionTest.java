package dev.partload.iceberg.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.partload.catalog.RestProperties;
import dev.partload.io.Json;
import dev.partload.testing.Finished;
import dev.partload.testing.Site;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Signing in, against a server that turns everyone away and repeats what it was sent. */
class RestConnectionTest {
  @TempDir Path root;
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private HttpServer server;
  private String uri;

  @BeforeEach
  void serve() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::turnAway);
    server.start();
    uri = "http://127.0.0.1:" + server.getAddress().getPort() + "/api";
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @ParameterizedTest
  @CsvSource({
    "token=hush-token, Bearer hush-token",
    "credential=me:hush/secret, client_secret=hush%2Fsecret",
    "header.X-Api-Key=hush-key, hush-key"
  })
  void aSecretIsSentAndNeverShown(String property, String sent) throws IOException {
    Site site = new Site(root);
    Finished run =
        Site.partload(
            "",
            "load",
            "--catalog",
            uri,
            "--catalog-config",
            site.file("catalog.properties", property + "\n"),
            "--table",
            "t",
            "--report",
            root.resolve("report.json"),
            site.file("in.csv", "id\n1\n"));

    assertThat(requests.get(0)).contains(sent);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("The catalog at " + uri, "***");
    assertThat(run.out() + run.err() + Files.readString(root.resolve("report.json")))
        .doesNotContain("hush");
  }

  @Test
  void propertiesPassThroughAndSigV4Signs() {
    Site.partload(
        "",
        "sql",
        "-e",
        "show tables",
        "--catalog",
        uri,
        "--warehouse",
        "123456789012",
        Stream.of(
                "rest.auth.type=sigv4",
                "rest.signing-name=glue",
                "rest.signing-region=eu-west-1",
                "rest.access-key-id=dummy",
                "rest.secret-access-key=dummy-secret")
            .map(property -> List.of("--catalog-property", property))
            .toList());

    assertThat(requests.get(0))
        .contains("/api/v1/config?warehouse=123456789012", "vended-credentials")
        .containsPattern("AWS4-HMAC-SHA256 Credential=dummy/[0-9]{8}/eu-west-1/glue/aws4_request");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://me:hush@127.0.0.1:1",
        "http://127.0.0.1:1/?token=hush",
        "thrift://127.0.0.1:1",
        "hush",
        ""
      })
  void anAddressIsRefusedWithoutBeingRepeated(String address) {
    Finished run = Site.partload("", "sql", "--catalog", address, "-e", "show tables");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("--catalog takes the address").doesNotContain("hush");
  }

  @Test
  void optionsOverrideTheFileAndTheFileTheEnvironment() throws IOException {
    Map<String, String> environment =
        Map.of("PARTLOAD_CATALOG_TOKEN", "t\n", "PARTLOAD_CATALOG_CREDENTIAL", "c", "SCOPE", "s");
    String file =
        new Site(root).file("catalog.properties", "credential = d\nprefix=a\n").toString();

    assertThat(RestProperties.of(environment, file, List.of("prefix=b=c", "scope=env:SCOPE")))
        .isEqualTo(Map.of("token", "t", "credential", "d", "prefix", "b=c", "scope", "s"));
    assertThatThrownBy(
            () -> RestProperties.of(Map.of("PARTLOAD_CATALOG_TOKEN", ""), null, List.of()))
        .hasMessageContaining("'PARTLOAD_CATALOG_TOKEN', which is empty");
  }

  private void turnAway(HttpExchange exchange) throws IOException {
    String request =
        exchange.getRequestURI()
            + " "
            + new String(exchange.getRequestBody().readAllBytes(), UTF_8)
            + Stream.of("Authorization", "X-Api-Key", "X-Iceberg-Access-Delegation")
                .map(exchange.getRequestHeaders()::getFirst)
                .toList();
    requests.add(request);
    Json error =
        request.contains("oauth")
            ? new Json().put("error", "invalid_client").put("error_description", request)
            : new Json()
                .put(
                    "error",
                    new Json()
                        .put("message", request)
                        .put("type", "NotAuthorizedException")
                        .put("code", 401));
    byte[] body = error.toLine();
    exchange.sendResponseHeaders(401, body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }
}
