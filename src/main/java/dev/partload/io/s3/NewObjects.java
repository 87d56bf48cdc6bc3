package dev.partload.io.s3;

import java.io.IOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * How objects are written.
 *
 * @param headers their encryption, access and class of storage
 * @param conditional whether the store itself refuses to replace one
 */
record NewObjects(Map<String, String> headers, int partBytes, boolean conditional) {
  private static final String ENCRYPTION = "x-amz-server-side-encryption";

  static NewObjects of(S3Options options) throws IOException {
    Map<String, String> headers = new HashMap<>();
    String algorithm = either(options, S3Options.ENCRYPTION, "server-side-encryption-algorithm");
    switch (algorithm.toUpperCase(Locale.ROOT)) {
      case "" -> {}
      case "AES256", "SSE-S3" -> headers.put(ENCRYPTION, "AES256");
      case "SSE-KMS", "DSSE-KMS" -> {
        headers.put(ENCRYPTION, algorithm.equalsIgnoreCase("SSE-KMS") ? "aws:kms" : "aws:kms:dsse");
        headers.put(
            ENCRYPTION + "-aws-kms-key-id",
            either(options, S3Options.ENCRYPTION_KEY, "server-side-encryption.key"));
      }
      // The value is not shown, since a key is easily put here by mistake.
      default -> throw S3Options.onlyInS3a("other encryption than AES256, SSE-KMS and DSSE-KMS");
    }
    headers.put(
        "x-amz-acl",
        options.get("acl.default", "").replaceAll("\\B([A-Z])", "-$1").toLowerCase(Locale.ROOT));
    headers.put(
        "x-amz-storage-class", options.get(S3Options.STORAGE_CLASS, "").toUpperCase(Locale.ROOT));
    headers.values().removeIf(String::isEmpty);
    return new NewObjects(
        headers,
        options.number("multipart.size", 8 << 20, 5 << 20, 1 << 30),
        options.isOn("create.conditional.enabled", true));
  }

  private static String either(S3Options options, String name, String olderName)
      throws IOException {
    String value = options.secret(name);
    return value.isEmpty() ? options.secret(olderName) : value;
  }
}
