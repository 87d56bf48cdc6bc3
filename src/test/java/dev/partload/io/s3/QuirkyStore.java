package dev.partload.io.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.partload.testing.S3;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.conf.Configuration;

/**
 * One bucket in memory, for the faults and quirks that S3Proxy does not have. Like MinIO and Ceph,
 * it lists times in milliseconds where HEAD gives seconds. All objects have the same time.
 */
public final class QuirkyStore implements AutoCloseable {
  /** Sees each call first, and returns whether it has answered it. */
  interface Fault {
    boolean strikes(HttpExchange call) throws IOException;
  }

  private static final AtomicInteger BUCKETS = new AtomicInteger();
  private static final String MARK = "x-amz-meta-partload-upload";

  final String bucket = "quirky" + BUCKETS.incrementAndGet();
  final NavigableMap<String, byte[]> objects = new ConcurrentSkipListMap<>();

  /** As in "GET a.csv bytes=0-9", "HEAD a.csv" or "LIST in/". */
  final List<String> calls = new CopyOnWriteArrayList<>();

  volatile Fault fault = call -> false;
  volatile int pageSize = 1000;
  volatile boolean heedsIfMatch = true;

  /** So many answers to a GET or a PUT break off. */
  final AtomicInteger breaks = new AtomicInteger();

  private final Map<String, String> marks = new ConcurrentHashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  public QuirkyStore() throws IOException {
    server.setExecutor(threads);
    server.createContext("/", this::serve);
    server.start();
  }

  static boolean refuse(HttpExchange call, int status, String code) throws IOException {
    call.getRequestBody().readAllBytes();
    answer(call, status, "<Error><Code>" + code + "</Code><Message>No.</Message></Error>");
    return true;
  }

  static void answer(HttpExchange call, int status, String xml) throws IOException {
    byte[] body = xml.getBytes(UTF_8);
    boolean isEmpty = body.length == 0 || call.getRequestMethod().equals("HEAD");
    call.sendResponseHeaders(status, isEmpty ? -1 : body.length);
    if (!isEmpty) {
      call.getResponseBody().write(body);
    }
  }

  String endpoint() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** With the dummy keys of the tests' core-site.xml. */
  public Configuration conf() {
    Configuration conf = new Configuration();
    conf.set("fs.s3a.endpoint", endpoint());
    conf.set("fs.s3a.endpoint.region", S3.REGION);
    S3Settings.install(conf);
    return conf;
  }

  public String uri(String key) {
    return "s3://" + bucket + "/" + key;
  }

  public void losesObjectsAtTheNextGet() {
    fault =
        call -> {
          if (call.getRequestMethod().equals("GET")) {
            objects.clear();
          }
          return false;
        };
  }

  void put(String key, String text) {
    objects.put(key, text.getBytes(UTF_8));
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void serve(HttpExchange call) throws IOException {
    try (call) {
      String key = call.getRequestURI().getPath().replaceFirst("/[^/]*/?", "");
      String method = call.getRequestMethod();
      String range = call.getRequestHeaders().getFirst("Range");
      Map<String, String> query = query(call);
      calls.add(
          query.containsKey("list-type")
              ? "LIST " + query.get("prefix")
              : method + " " + key + (range == null ? "" : " " + range));
      if (fault.strikes(call)) {
        return;
      }
      if (query.containsKey("list-type")) {
        list(call, query);
      } else if (method.equals("PUT")) {
        store(call, key);
      } else if (!objects.containsKey(key)) {
        refuse(call, 404, "NoSuchKey");
      } else {
        read(call, key, range);
      }
    }
  }

  private void store(HttpExchange call, String key) throws IOException {
    if (objects.containsKey(key) && call.getRequestHeaders().containsKey("If-None-Match")) {
      refuse(call, 412, "PreconditionFailed");
      return;
    }
    objects.put(key, call.getRequestBody().readAllBytes());
    marks.put(key, call.getRequestHeaders().getFirst(MARK));
    answer(call, breaks.getAndDecrement() > 0 ? 500 : 200, "");
  }

  private void read(HttpExchange call, String key, String range) throws IOException {
    byte[] object = objects.get(key);
    String etag = '"' + DigestUtils.md5Hex(object) + '"';
    call.getResponseHeaders().add("ETag", etag);
    call.getResponseHeaders().add("Last-Modified", "Tue, 05 Mar 2024 10:00:00 GMT");
    call.getResponseHeaders().add(MARK, marks.getOrDefault(key, "none"));
    if (range == null) {
      call.getResponseHeaders().add("Content-Length", Integer.toString(object.length));
      answer(call, 200, "");
    } else if (heedsIfMatch && !etag.equals(call.getRequestHeaders().getFirst("If-Match"))) {
      refuse(call, 412, "PreconditionFailed");
    } else {
      String[] ends = range.substring("bytes=".length()).split("-", 2);
      int start = Integer.parseInt(ends[0]);
      int length = Integer.parseInt(ends[1]) + 1 - start;
      call.getResponseHeaders().add("Content-Range", range.replace('=', ' ') + "/" + object.length);
      call.sendResponseHeaders(206, length);
      call.getResponseBody()
          .write(object, start, breaks.getAndDecrement() > 0 ? length / 2 : length);
      call.getResponseBody().flush();
    }
  }

  private void list(HttpExchange call, Map<String, String> query) throws IOException {
    String prefix = query.get("prefix");
    Set<String> names = new LinkedHashSet<>();
    for (String key : objects.keySet()) {
      int slash = query.containsKey("delimiter") ? key.indexOf('/', prefix.length()) : -1;
      if (key.startsWith(prefix)) {
        names.add(slash < 0 ? key : key.substring(0, slash + 1));
      }
    }
    int first = Integer.parseInt(query.getOrDefault("continuation-token", "0"));
    int end = Math.min(names.size(), first + pageSize);
    StringBuilder xml = new StringBuilder("<ListBucketResult><EncodingType>url</EncodingType>");
    xml.append("<IsTruncated>" + (end < names.size()) + "</IsTruncated>");
    xml.append("<NextContinuationToken>" + end + "</NextContinuationToken>");
    for (String name : List.copyOf(names).subList(first, end)) {
      String encoded = URLEncoder.encode(name, UTF_8);
      byte[] object = objects.get(name);
      xml.append(
          object == null
              ? "<CommonPrefixes><Prefix>" + encoded + "</Prefix></CommonPrefixes>"
              : ("<Contents><Key>" + encoded + "</Key><Size>" + object.length + "</Size>")
                  + ("<ETag>" + DigestUtils.md5Hex(object) + "</ETag>")
                  + "<LastModified>2024-03-05T10:00:00.789Z</LastModified></Contents>");
    }
    answer(call, 200, xml + "</ListBucketResult>");
  }

  private static Map<String, String> query(HttpExchange call) {
    Map<String, String> query = new HashMap<>();
    Arrays.stream(String.valueOf(call.getRequestURI().getRawQuery()).split("&", -1))
        .map(pair -> (pair + "=").split("=", -1))
        .forEach(pair -> query.put(pair[0], URLDecoder.decode(pair[1], UTF_8)));
    return query;
  }
}
