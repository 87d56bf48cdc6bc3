package dev.partload.delimited;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.partload.io.BadInputException;
import org.jspecify.annotations.Nullable;

/** Names the files that are no delimited text, which would else give puzzling bad rows. */
final class ForeignFiles {
  private ForeignFiles() {}

  static void refuse(Sample.Head head, DialectOptions given, String file) {
    String start =
        new String(
            head.bytes(), head.start(), Math.min(512, head.limit() - head.start()), ISO_8859_1);
    String kind = kind(start);
    if (kind != null) {
      throw new BadInputException(
          file + " is " + kind + ", not delimited text. Unpack it, or export it as CSV.");
    }
    int nuls = start.length() - start.replace("\0", "").length();
    if (5 * nuls > start.length() && !"\0".equals(given.separator())) {
      throw new BadInputException(
          file
              + " is full of zero bytes. If it is UTF-16 with no byte-order mark, give --encoding UTF-16LE or UTF-16BE.");
    }
  }

  private static @Nullable String kind(String start) {
    if (start.startsWith("PK\3\4")) {
      return "a zip archive or an Excel workbook";
    } else if (start.startsWith("\320\317\021\340")) {
      return "an Excel workbook";
    } else if (start.startsWith("\3757zXZ\0")) {
      return "an xz archive";
    } else if (start.startsWith("ustar", 257) && start.charAt(99) == 0) {
      return "a tar archive";
    } else if (start.startsWith("PAR1\025")) {
      return "a Parquet file";
    }
    return start.startsWith("Obj\1") && start.contains("avro.") ? "an Avro file" : null;
  }
}
