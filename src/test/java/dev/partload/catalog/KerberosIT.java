package dev.partload.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partload.catalog.metastore.TokenFetcher;
import dev.partload.cli.Main;
import dev.partload.testing.Finished;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.token.Token;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole loads, each in a JVM of its own that holds only the credentials under test. */
class KerberosIT {
  @TempDir static Path folder;
  private static SecureSite site;
  private static Path ticketCache;
  private static Path input;

  @BeforeAll
  static void start() throws Exception {
    site = new SecureSite(folder);
    ticketCache = site.kdc.ticketCache(SecureSite.USER, site.keytab);
    input = Files.writeString(folder.resolve("in.csv"), "id,city\n1,a\n2,b\n3,a\n");
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  @Test
  void aKeytabOpensHdfsAndTheMetastore() throws IOException {
    Finished.run(loadIntoHdfs("by_keytab", keytabOf(SecureSite.USER))).expectSuccess();

    assertThat(hadoopFs("-cat", "/by_keytab/city=a/*")).isEqualTo("1\n3\n");
  }

  @Test
  void aTicketOpensTheMetastoreWhereHadoopIsNotSecure() throws IOException {
    String summary = Finished.run(withTicket(loadLocally("by_ticket"))).expectSuccess();

    assertThat(summary).contains("by_ticket{city=a} stats: [numFiles=1, numRows=2");
    assertThat(site.metastore.warehouse().resolve("by_ticket/city=b")).isNotEmptyDirectory();
  }

  @Test
  void aSchedulersTokensOpenBothAndNoSecretIsWrittenAnywhere() throws IOException {
    Path tokens = folder.resolve("tokens");
    List<String> fetch = List.of(SecureSite.USER, tokens.toString());
    Finished.run(withTicket(site.client(site.hdfs.confFolder(), TokenFetcher.class, fetch)))
        .expectSuccess();
    ProcessBuilder load = loadIntoHdfs("by_token", "--verbose", "--report", "-");
    load.environment().put("HADOOP_TOKEN_FILE_LOCATION", tokens.toString());

    Finished loaded = Finished.run(load);

    assertThat(loaded.expectSuccess()).contains("\"rowsWritten\":3");
    Path copy = folder.resolve("copy");
    hadoopFs("-get", "/by_token", copy.toString());
    assertThat(loaded.out() + loaded.err() + contentsOf(copy))
        .contains("in.csv")
        .doesNotContain(secrets(tokens));
  }

  @Test
  void withoutCredentialsNothingStarts() throws IOException {
    Finished hadoop = Finished.run(loadIntoHdfs("nobody"));
    Finished metastore = Finished.run(loadLocally("nobody"));

    assertThat(List.of(hadoop.status(), metastore.status())).containsOnly(1);
    assertThat(hadoop.err()).startsWith("partload: Hadoop needs Kerberos").hasLineCount(1);
    assertThat(metastore.err())
        .startsWith("partload: The metastore needs Kerberos")
        .hasLineCount(1);
    assertThat(site.metastore.warehouse().resolve("nobody")).doesNotExist();
  }

  @Test
  void aPrincipalThatTheKeytabLacksIsNamed() throws IOException {
    Finished failed = Finished.run(loadLocally("stranger", keytabOf("stranger")));

    assertThat(failed.status()).isEqualTo(1);
    assertThat(failed.err()).startsWith("partload: Cannot log in as stranger with " + site.keytab);
  }

  @Test
  void aClientThatDoesNotKnowOfKerberosIsToldTheSetting() throws IOException {
    Finished failed = Finished.run(loadLocally("plain", "-Dhive.metastore.sasl.enabled=false"));

    assertThat(failed.status()).isEqualTo(1);
    assertThat(failed.err()).contains("set hive.metastore.sasl.enabled=true");
  }

  private static String[] keytabOf(String principal) {
    return new String[] {
      "-D" + Kerberos.PRINCIPAL + "=" + principal, "-D" + Kerberos.KEYTAB + "=" + site.keytab
    };
  }

  private static ProcessBuilder loadIntoHdfs(String table, String... options) {
    List<String> arguments = load(table, options);
    arguments.addAll(List.of("--location", site.hdfs.uri() + "/" + table));
    return site.client(site.hdfs.confFolder(), Main.class, arguments);
  }

  private static ProcessBuilder loadLocally(String table, String... options) {
    return site.client(folder, Main.class, load(table, options));
  }

  private static List<String> load(String table, String... options) {
    List<String> arguments = new ArrayList<>(List.of("load", "--table", table, "file:" + input));
    arguments.addAll(List.of("--create", "--format", "textfile", "--partition", "city"));
    arguments.addAll(List.of(options));
    return arguments;
  }

  private static ProcessBuilder withTicket(ProcessBuilder client) {
    client.environment().put("KRB5CCNAME", "FILE:" + ticketCache);
    return client;
  }

  private static String hadoopFs(String... arguments) throws IOException {
    return Finished.run(
            withTicket(site.client(site.hdfs.confFolder(), FsShell.class, List.of(arguments))))
        .expectSuccess();
  }

  private static List<String> secrets(Path tokens) throws IOException {
    List<String> secrets = new ArrayList<>(List.of(SecureSite.DATABASE_PASSWORD));
    for (Token<?> token :
        Credentials.readTokenStorageFile(tokens.toFile(), new Configuration()).getAllTokens()) {
      secrets.add(token.encodeToUrlString());
      secrets.add(Base64.getEncoder().encodeToString(token.getPassword()));
    }
    assertThat(secrets).hasSize(5);
    return secrets;
  }

  private static String contentsOf(Path tree) throws IOException {
    StringBuilder all = new StringBuilder();
    try (Stream<Path> paths = Files.walk(tree)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        all.append(Files.readString(file, StandardCharsets.ISO_8859_1));
      }
    }
    return all.toString();
  }
}
