package dev.partload.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** The form in which a data set arrives. Each holds the same good rows. */
enum Packing {
  PLAIN,
  GZIP,
  SMALL_FILES,
  GB18030,
  /** A header names the columns, and their types are left to be inferred. */
  HEADED,
  /** Every tenth row is an added one, with a word in its first number. */
  SPOILED;

  private static final int MOST_FILES = 10_000;

  /** A file, or a folder of them. */
  Path input(Rows rows, double scale) throws IOException {
    Path plain = rows.file(scale);
    String name = rows.name() + "-" + name().toLowerCase(Locale.ROOT);
    return switch (this) {
      case PLAIN -> plain;
      case GZIP -> InputCache.get(name, scale, ".txt.gz", file -> gzip(plain, file));
      case SMALL_FILES -> InputCache.get(name, scale, "", folder -> cut(plain, folder));
      case GB18030 ->
          InputCache.get(
              name, scale, ".txt", file -> rewrite(plain, "", Charset.forName("GB18030"), file));
      case HEADED ->
          InputCache.get(name, scale, ".txt", file -> rewrite(plain, header(rows), UTF_8, file));
      case SPOILED -> InputCache.get(name, scale, ".txt", file -> spoil(plain, file));
    };
  }

  private static String header(Rows rows) {
    return Field.names(rows.columns()).replace(", ", rows.delimiter()) + "\n";
  }

  private static void gzip(Path plain, Path file) throws IOException {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file), 1 << 16)) {
      Files.copy(plain, out);
    }
  }

  private static void rewrite(Path plain, String header, Charset charset, Path file)
      throws IOException {
    try (Reader in = Files.newBufferedReader(plain);
        Writer out = Files.newBufferedWriter(file, charset)) {
      out.write(header);
      in.transferTo(out);
    }
  }

  private static void spoil(Path plain, Path file) throws IOException {
    try (BufferedReader in = Files.newBufferedReader(plain);
        Writer out = Files.newBufferedWriter(file)) {
      long count = 0;
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        out.write(line + "\n" + (++count % 9 == 0 ? "about " + line + "\n" : ""));
      }
    }
  }

  private static void cut(Path plain, Path folder) throws IOException {
    Files.createDirectory(folder);
    long lines = countLines(plain);
    long files = Math.min(MOST_FILES, lines);
    try (BufferedReader in = Files.newBufferedReader(plain)) {
      for (long file = 0, line = 0; file < files; file++) {
        try (Writer out = Files.newBufferedWriter(folder.resolve(file + ".txt"))) {
          for (; line < (file + 1) * lines / files; line++) {
            out.write(in.readLine() + "\n");
          }
        }
      }
    }
  }

  private static long countLines(Path file) throws IOException {
    try (Stream<String> lines = Files.lines(file)) {
      return lines.count();
    }
  }
}
