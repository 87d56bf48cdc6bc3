package dev.partload.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.delimited.Reject;
import dev.partload.delimited.RejectSink;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInput;
import java.io.DataOutputStream;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A mapper's bad rows, kept in a file until the driver knows their lines. */
public final class RejectSpool implements RejectSink, Closeable {
  private final Path path;
  private final Configuration conf;
  private @Nullable FSDataOutputStream out;
  private long count;

  RejectSpool(Path path, Configuration conf) {
    this.path = path;
    this.conf = conf;
  }

  public static Reject read(DataInput in) throws IOException {
    long line = in.readLong();
    String column = in.readBoolean() ? readText(in) : null;
    String value = in.readBoolean() ? readText(in) : null;
    return new Reject(line, column, value, readText(in), readBytes(in), readText(in));
  }

  @Override
  public void accept(Reject reject) throws IOException {
    if (out == null) {
      out =
          new FSDataOutputStream(
              new BufferedOutputStream(path.getFileSystem(conf).create(path, false), 64 << 10),
              null);
    }
    out.writeLong(reject.line());
    writeOptional(out, reject.column());
    writeOptional(out, reject.value());
    writeBytes(out, reject.reason().getBytes(UTF_8));
    writeBytes(out, reject.record());
    writeBytes(out, reject.text().getBytes(UTF_8));
    count++;
  }

  long count() {
    return count;
  }

  /** The bytes so far. */
  long position() {
    return out == null ? 0 : out.getPos();
  }

  @Override
  public void close() throws IOException {
    if (out != null) {
      out.close();
    }
  }

  private static void writeOptional(DataOutputStream out, @Nullable String text)
      throws IOException {
    out.writeBoolean(text != null);
    if (text != null) {
      writeBytes(out, text.getBytes(UTF_8));
    }
  }

  private static void writeBytes(DataOutputStream out, byte[] bytes) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static String readText(DataInput in) throws IOException {
    return new String(readBytes(in), UTF_8);
  }

  private static byte[] readBytes(DataInput in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }
}
