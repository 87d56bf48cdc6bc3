package dev.partload.io.s3;

import java.time.Instant;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * An object, the same whether it was listed or asked for. Some stores list times in milliseconds,
 * where HEAD has only seconds, and some quote an ETag in only one of the two.
 */
final class ObjectStatus extends LocatedFileStatus implements EtagSource {
  static final long BLOCK_BYTES = 128 << 20;

  private final String etag;

  ObjectStatus(Path path, long length, @Nullable Instant modified, @Nullable String etag) {
    super(
        new FileStatus(
            length,
            false,
            1,
            BLOCK_BYTES,
            modified == null ? 0 : modified.getEpochSecond() * 1000,
            path),
        new BlockLocation[] {new BlockLocation(null, new String[] {"localhost"}, 0, length)});
    this.etag = bare(etag);
  }

  static FileStatus folder(Path path) {
    return new FileStatus(0, true, 1, BLOCK_BYTES, 0, path);
  }

  static String bare(@Nullable String etag) {
    return etag == null ? "" : etag.replace("\"", "");
  }

  @Override
  public String getEtag() {
    return etag;
  }
}
