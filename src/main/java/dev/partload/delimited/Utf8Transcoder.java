package dev.partload.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.io.BlockInputStream;
import dev.partload.table.ByteBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.nio.charset.CodingErrorAction;
import org.jspecify.annotations.Nullable;

/**
 * Turns text into UTF-8. A byte that does not decode becomes three that are no UTF-8 either, so
 * that only its row is bad, and that row can be given back as it came.
 */
final class Utf8Transcoder extends BlockInputStream {
  private static final int BLOCK = 16 * 1024;
  private static final byte UNDECODED = (byte) 0xff;

  private final InputStream in;
  private final CharsetDecoder decoder;
  private final int codeUnit;
  private final CharsetEncoder encoder =
      UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE);
  private final ByteBuffer stored = ByteBuffer.allocate(BLOCK).flip();
  private final CharBuffer chars = CharBuffer.allocate(BLOCK);
  private final ByteBuffer utf8 = ByteBuffer.allocate(3 * BLOCK + 3 * Long.BYTES);
  private boolean atEnd;

  Utf8Transcoder(InputStream in, Charset charset) {
    this.in = in;
    decoder = charset.newDecoder();
    codeUnit = "\n".getBytes(charset).length;
  }

  static byte[] restore(byte[] text, Charset charset) {
    ByteBuilder stored = new ByteBuilder(text.length);
    int start = 0;
    for (int at = 0; at <= text.length; at++) {
      if (at == text.length || text[at] == UNDECODED) {
        if (at > start) {
          stored.write(new String(text, start, at - start, UTF_8).getBytes(charset));
        }
        if (at + 2 < text.length) {
          stored.write(text[at + 1] << 4 | (text[at + 2] & 15));
        }
        start = at + 3;
      }
    }
    return stored.toByteArray();
  }

  @Override
  protected @Nullable ByteBuffer nextBlock() throws IOException {
    if (!atEnd && stored.remaining() < BLOCK / 2) {
      stored.compact();
      int count = in.readNBytes(stored.array(), stored.position(), stored.remaining());
      atEnd = count < stored.remaining();
      stored.position(stored.position() + count).flip();
    }
    if (atEnd && !stored.hasRemaining()) {
      return null;
    }
    CoderResult result = decoder.decode(stored, chars.clear(), atEnd);
    encoder.reset().encode(chars.flip(), utf8.clear(), /* endOfInput= */ true);
    if (result.isError()) {
      // A decoder may count a separator or a line end as part of the damage.
      int length = Math.min(result.length(), codeUnit);
      for (int i = 0; i < length; i++) {
        int b = stored.get() & 0xff;
        utf8.put(UNDECODED).put((byte) (0x80 | b >> 4)).put((byte) (0x80 | (b & 15)));
      }
    }
    return utf8.flip();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
