package dev.partload.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.partload.io.InputCodec;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Set;

/**
 * How a file's text is stored.
 *
 * @param mark the byte-order mark, or no bytes
 */
record TextForm(InputCodec codec, Charset charset, byte[] mark) {
  /** They keep no state, and never use a line end or a quote as part of a longer character. */
  private static final Set<String> SPLITTABLE_MULTIBYTE =
      Set.of(
          "UTF-8",
          "GB18030",
          "GBK",
          "GB2312",
          "Big5",
          "Big5-HKSCS",
          "EUC-JP",
          "EUC-KR",
          "Shift_JIS",
          "windows-31j",
          "x-windows-949",
          "x-windows-950");

  /** Whether reading can start after any line end of the stored bytes. */
  boolean isSplittable() {
    return codec == InputCodec.NONE
        && (SPLITTABLE_MULTIBYTE.contains(charset.name())
            || (charset.newEncoder().maxBytesPerChar() == 1
                && Arrays.equals("\r\n\"".getBytes(charset), "\r\n\"".getBytes(UTF_8))));
  }

  boolean isUtf8() {
    return charset.equals(UTF_8);
  }

  InputStream toUtf8(InputStream in) {
    return isUtf8() ? in : new Utf8Transcoder(in, charset);
  }

  /** The stored bytes that some of the text came from. */
  byte[] restore(byte[] text) {
    return isUtf8() ? text : Utf8Transcoder.restore(text, charset);
  }
}
