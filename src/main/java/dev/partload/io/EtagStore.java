package dev.partload.io;

import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;

/** A file system that can tie every read to the version of a file that was listed. */
public interface EtagStore {
  /**
   * Opens the file at its start, with no call to the store. A read fails with {@link
   * InputFile#changed} once the file no longer has its stamp.
   *
   * @param likelyEnd the offset up to which the caller means to read
   */
  FSDataInputStream open(InputFile file, long likelyEnd) throws IOException;
}
