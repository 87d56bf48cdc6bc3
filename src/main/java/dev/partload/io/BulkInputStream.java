package dev.partload.io;

import java.io.IOException;
import java.io.InputStream;

/** A stream that is made for reading arrays, and reads single bytes the same way. */
public abstract class BulkInputStream extends InputStream {
  @Override
  public abstract int read(byte[] bytes, int start, int length) throws IOException;

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xff;
  }
}
