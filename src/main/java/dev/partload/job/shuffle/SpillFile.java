package dev.partload.job.shuffle;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** The part of a spill that is in a scratch file. */
final class SpillFile implements Closeable {
  private final Path folder;
  private final FileChannel channel;
  private final ByteBuffer unwritten = ByteBuffer.allocateDirect(256 << 10);

  SpillFile(Path folder, String name) throws IOException {
    this.folder = folder;
    // On Unix this unlinks the file at once, so that even a killed load leaves nothing.
    channel = FileChannel.open(folder.resolve(name), CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
  }

  void append(byte[] bytes, int start, int count) throws IOException {
    int done = 0;
    while (done < count) {
      int piece = Math.min(count - done, unwritten.remaining());
      unwritten.put(bytes, start + done, piece);
      done += piece;
      if (!unwritten.hasRemaining()) {
        flush();
      }
    }
  }

  void flush() throws IOException {
    unwritten.flip();
    try {
      while (unwritten.hasRemaining()) {
        channel.write(unwritten);
      }
    } catch (IOException e) {
      throw new IOException(
          "Cannot write scratch data in "
              + folder
              + ": "
              + e.getMessage()
              + ". A load needs about as much room there as its input has text; -D hadoop.tmp.dir=DIR names another folder",
          e);
    }
    unwritten.clear();
  }

  void read(long offset, byte[] bytes, int start, int count) throws IOException {
    ByteBuffer target = ByteBuffer.wrap(bytes, start, count);
    while (target.hasRemaining()) {
      if (channel.read(target, offset + target.position() - start) < 0) {
        throw new EOFException("A scratch file in " + folder + " ends too early");
      }
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
