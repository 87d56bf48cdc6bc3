package dev.partload.io.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.Headers;
import dev.partload.testing.Finished;
import dev.partload.testing.Site;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads and uploads against a store that is odd, or that fails. */
class S3QuirksTest {
  private QuirkyStore store;
  private Site site;

  @BeforeEach
  void start(@TempDir java.nio.file.Path folder) throws IOException {
    store = new QuirkyStore();
    site = new Site(folder);
  }

  @AfterEach
  void stop() {
    store.close();
  }

  @Test
  void anObjectIsTheSameWhetherListedOrNamedAndUnderEitherScheme() throws IOException {
    store.put("in/a.csv", "id,v\n1,a\n");
    store.put("in/b.csv", "id,v\n2,b\n");
    load(store.uri("in")).expectSuccess();
    store.calls.clear();

    load(store.uri("in/a.csv")).expectSuccess();
    // One look at whether it is an archive, and none at its rows.
    assertThat(store.calls).containsExactly("HEAD in/a.csv", "GET in/a.csv bytes=0-8");
    load(store.uri("in").replace("s3:", "s3a:")).expectSuccess();

    assertThat(site.rows()).containsExactlyInAnyOrder("1|a", "2|b");
  }

  @Test
  void anObjectThatWasReplacedByOneOfTheSameSizeAndTimeIsNoticed() throws IOException {
    store.put("in/a.csv", "id,v\n1,a\n");
    load(store.uri("in")).expectSuccess();
    store.put("in/a.csv", "id,v\n2,b\n");

    Finished again = load(store.uri("in"));
    assertThat(again.status()).isNotZero();
    assertThat(again.err()).contains("in/a.csv", "--restate");

    load("--restate", store.uri("in")).expectSuccess();
    assertThat(site.rows()).containsExactly("2|b");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anObjectThatIsReplacedAfterItsListingIsNotLoaded(boolean heedsIfMatch) throws IOException {
    store.heedsIfMatch = heedsIfMatch;
    store.put("in/a.csv", "id,v\n1,a\n");
    store.fault =
        call -> {
          if (call.getRequestHeaders().containsKey("Range")) {
            store.put("in/a.csv", "id,v\n2,b\n");
          }
          return false;
        };

    Finished load = load(store.uri("in"));

    assertThat(load.status()).isEqualTo(3);
    assertThat(load.err()).contains(store.uri("in/a.csv") + " changed while it was read");
    assertThat(site.rows()).isEmpty();
  }

  @Test
  void splitsAreReadByRangeWithNoHeadAndGoOnWhereAConnectionBroke() throws IOException {
    store.put(
        "in/a.csv",
        IntStream.range(0, 50_000)
            .mapToObj(id -> id + ",x\n")
            .collect(Collectors.joining("", "id,v\n", "")));
    store.breaks.set(3);

    load("-D", "mapreduce.input.fileinputformat.split.maxsize=100000", store.uri("in"))
        .expectSuccess();

    assertThat(site.query("select count(*), count(distinct id) from t"))
        .containsExactly("50000|50000");
    assertThat(store.calls)
        .doesNotContain("HEAD in/a.csv")
        .anyMatch(call -> call.matches("GET in/a.csv bytes=[1-9].*"));
    assertThat(store.calls).filteredOn(call -> call.startsWith("GET")).hasSizeLessThan(25);
  }

  @Test
  void everyPageAndEveryOddNameIsLoaded() throws IOException {
    store.pageSize = 2;
    List<String> names = List.of("a b+c", "10:30", "50%25", "西安", "d=1/e", "[x]", "q?#&");
    for (String name : names) {
      store.put("in/" + name + ".csv", "id,v\n1," + name + "\n");
    }
    // Marks of folders, as consoles and older tools make them.
    List.of("in", "in/", "in/d=1", "in/d=1/").forEach(key -> store.put(key, ""));

    load(store.uri("in/")).expectSuccess();

    assertThat(site.query("select v from t")).containsExactlyInAnyOrderElementsOf(names);
  }

  @ParameterizedTest
  @ValueSource(strings = {"in//b.csv", "in/../b.csv", "in/a.csv/b.csv"})
  void aKeyThatNoPathCanReachIsNotPassedOver(String key) {
    store.put("in/a.csv", "id,v\n1,a\n");
    store.put(key, "id,v\n2,b\n");

    Finished load = load(store.uri("in"));

    assertThat(load.status()).isNotZero();
    assertThat(load.err()).contains(store.uri("in/"), "Move");
  }

  @Test
  void aListingThatCannotGoOnIsAFailure() {
    store.fault =
        call -> {
          boolean lists = String.valueOf(call.getRequestURI().getQuery()).contains("list-type");
          if (lists) {
            QuirkyStore.answer(
                call, 200, "<ListBucketResult><IsTruncated>true</IsTruncated></ListBucketResult>");
          }
          return lists;
        };

    assertThat(load(store.uri("in")).err()).contains("files would be missed");
  }

  @Test
  void aSilentEndpointIsGivenUp() {
    store.fault =
        call -> {
          call.getRequestBody().readAllBytes();
          LockSupport.park();
          return true;
        };

    Finished load = load("-D", "fs.s3a.connection.timeout=300ms", store.uri("in"));

    assertThat(load.status()).isEqualTo(1);
    assertThat(load.err()).contains("no whole answer came from " + store.endpoint());
  }

  @Test
  void anUploadWhoseAnswerWasLostIsNotTakenForAnothersObject() throws IOException {
    store.breaks.set(1);

    write(store.conf(), "new", "ours");

    assertThat(store.calls).containsExactly("PUT new", "PUT new", "HEAD new");
    assertThatThrownBy(() -> write(store.conf(), "new", "later"))
        .isInstanceOf(FileAlreadyExistsException.class);
    assertThat(store.objects.get("new")).asString(UTF_8).isEqualTo("ours");
  }

  @Test
  void aFailedPartAbortsItsUploadAndNothingAppears() throws IOException {
    store.fault =
        call -> {
          if (call.getRequestMethod().equals("PUT")) {
            return QuirkyStore.refuse(call, 403, "AccessDenied");
          }
          QuirkyStore.answer(call, 200, "<Result><UploadId>u</UploadId></Result>");
          return true;
        };
    Path path = new Path(store.uri("large"));
    OutputStream out = path.getFileSystem(store.conf()).create(path);

    assertThatThrownBy(() -> out.write(new byte[20 << 20])).hasMessageContaining("403");
    assertThatThrownBy(out::close).hasMessageContaining("403");
    assertThat(store.calls).containsExactly("POST large", "PUT large", "DELETE large");
  }

  @Test
  void eachLocationIsWrittenWithTheKeysAndEncryptionThatHoldForIt() throws IOException {
    List<Headers> seen = new CopyOnWriteArrayList<>();
    store.fault = call -> !seen.add(call.getRequestHeaders());
    Configuration conf = store.conf();
    conf.set("fs.s3a.session.token", "of-the-user");
    conf.set("fs.s3a.bucket." + store.bucket + ".encryption.algorithm", "SSE-KMS");
    conf.set("fs.s3a.encryption.key", "alias/k");
    conf.set("fs.s3a.acl.default", "BucketOwnerFullControl");
    S3Settings.vend(
        store.uri("t"),
        Map.of("s3.access-key-id", "vended", "s3.secret-access-key", "x", "s3.sse.type", "s3"));

    write(conf, "t/a", "");
    write(conf, "t2/a", "");

    assertThat(seen.get(0).getFirst("Authorization")).contains("Credential=vended/");
    assertThat(seen.get(0).getFirst("x-amz-security-token")).isNull();
    assertThat(seen.get(0).getFirst("x-amz-server-side-encryption")).isEqualTo("AES256");
    assertThat(seen.get(1).getFirst("Authorization")).contains("Credential=nobody/");
    assertThat(seen.get(1))
        .containsEntry("X-amz-security-token", List.of("of-the-user"))
        .containsEntry("X-amz-server-side-encryption", List.of("aws:kms"))
        .containsEntry("X-amz-server-side-encryption-aws-kms-key-id", List.of("alias/k"))
        .containsEntry("X-amz-acl", List.of("bucket-owner-full-control"));
  }

  @Test
  void anObjectThatGoesOnceItIsOpenIsAMissingFile() throws IOException {
    store.put("merged", "x");
    Path path = new Path(store.uri("merged"));
    try (InputStream in = path.getFileSystem(store.conf()).open(path)) {
      store.objects.clear();
      assertThatThrownBy(in::read).isInstanceOf(FileNotFoundException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"InvalidToken", "InvalidArgument"})
  void aTokenThatTheStoreRepeatsIsNeverShown(String code) throws IOException {
    store.fault =
        call -> {
          String token = call.getRequestHeaders().getFirst("x-amz-security-token");
          QuirkyStore.answer(
              call,
              400,
              "<Error><Code>" + code + "</Code><Message>Bad: " + token + "</Message></Error>");
          return true;
        };

    Finished load = load("--verbose", "-D", "fs.s3a.session.token=hush-" + code, store.uri("in"));

    assertThat(load.status()).isEqualTo(1);
    assertThat(load.out() + load.err() + Files.readString(site.root().resolve("report.json")))
        .doesNotContain("hush");
  }

  @Test
  void theKeysThatAScriptSetsAreNotListed() {
    store.put("t/a", "1\n");
    String script =
        """
        set fs.s3a.endpoint=%s; set fs.s3a.secret.key=hush-set; set;
        create external table u (id int) location '%s'; select * from u
        """;

    Finished run = site.run("sql", "-e", script.formatted(store.endpoint(), store.uri("t")));

    assertThat(run.expectSuccess()).endsWith("\n1\n").doesNotContain("hush");
  }

  private void write(Configuration conf, String key, String text) throws IOException {
    Path path = new Path(store.uri(key));
    FileSystem fs = path.getFileSystem(conf);
    try (OutputStream out = fs.create(path, /* overwrite= */ false)) {
      out.write(text.getBytes(UTF_8));
    }
  }

  private Finished load(String... arguments) {
    return site.load("--create", "-D", "fs.s3a.endpoint=" + store.endpoint(), List.of(arguments));
  }
}
