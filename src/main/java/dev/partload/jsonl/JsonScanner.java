package dev.partload.jsonl;

import static dev.partload.table.value.LittleEndian.EACH_BYTE;
import static dev.partload.table.value.LittleEndian.HIGH_BITS;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.partload.delimited.token.ByteSearch;
import dev.partload.table.value.ByteBuilder;
import dev.partload.table.value.LittleEndian;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * Finds the ends of JSON's tokens, eight bytes at a time. Each method takes a token's start and
 * returns its end, or {@link #INVALID}. The text must end in a line feed, which no token passes,
 * and have {@link Cell#SLACK} after that.
 */
final class JsonScanner {
  static final int INVALID = -1;
  static final int DEEPEST = 200;

  private static final int NULL = word("null");
  private static final int TRUE = word("true");
  private static final int ALSE = word("alse");
  private static final byte[] NAN = "NaN".getBytes(US_ASCII);
  private static final byte[] INFINITY = "Infinity".getBytes(US_ASCII);

  /** What each letter stands for after a backslash, or 0. */
  private static final byte[] ESCAPED = new byte[256];

  /** The value of each hexadecimal digit, and -1 for other bytes. */
  private static final byte[] HEX = new byte[256];

  static {
    for (int b = 0; b < HEX.length; b++) {
      int letter = "\"\\/bfnrt".indexOf(b);
      ESCAPED[b] = (byte) (letter < 0 ? 0 : "\"\\/\b\f\n\r\t".charAt(letter));
      HEX[b] = (byte) (HexFormat.isHexDigit(b) ? HexFormat.fromHexDigit(b) : -1);
    }
  }

  private JsonScanner() {}

  static int afterSpaces(byte[] bytes, int start) {
    int at = start;
    for (byte b = bytes[at]; b <= ' ' && (b == ' ' || b == '\t' || b == '\r'); ) {
      b = bytes[++at];
    }
    return at;
  }

  /** Takes the end of a key, and returns the start of its value. */
  static int afterColon(byte[] bytes, int keyEnd) {
    int at = bytes[keyEnd] == ':' ? keyEnd : afterSpaces(bytes, keyEnd);
    return bytes[at] == ':' ? afterSpaces(bytes, at + 1) : INVALID;
  }

  static boolean isNull(byte[] bytes, int at) {
    return LittleEndian.getInt(bytes, at) == NULL;
  }

  static int bool(byte[] bytes, int at) {
    if (LittleEndian.getInt(bytes, at) == TRUE) {
      return at + 4;
    }
    return bytes[at] == 'f' && LittleEndian.getInt(bytes, at + 1) == ALSE ? at + 5 : INVALID;
  }

  /** The first quote, backslash or control character. */
  static int plainTextEnd(byte[] bytes, int start) {
    for (int at = start; ; at += Long.BYTES) {
      long found = endsOfPlainText(LittleEndian.getLong(bytes, at));
      if (found != 0) {
        return at + firstOf(found);
      }
    }
  }

  static int string(byte[] bytes, int start) {
    if (bytes[start] != '"') {
      return INVALID;
    }
    int at = plainTextEnd(bytes, start + 1);
    while (bytes[at] == '\\') {
      if (ESCAPED[bytes[at + 1] & 0xff] != 0) {
        at = plainTextEnd(bytes, at + 2);
      } else if (codeUnit(bytes, at) >= 0) {
        at = plainTextEnd(bytes, at + 6);
      } else {
        return INVALID;
      }
    }
    return bytes[at] == '"' ? at + 1 : INVALID;
  }

  /** Appends what the string at this quote stands for, which must be whole characters. */
  static int unescape(byte[] bytes, int quote, ByteBuilder out) {
    for (int at = quote + 1; ; ) {
      long word = LittleEndian.getLong(bytes, at);
      int plain = firstOf(endsOfPlainText(word));
      byte[] text = out.reserve(2 * Long.BYTES);
      LittleEndian.putLong(text, out.size(), word);
      int size = out.size() + plain;
      at += plain;
      if (plain < Long.BYTES && bytes[at] != '\\') {
        out.setSize(size);
        return bytes[at] == '"' ? at + 1 : INVALID;
      } else if (plain < Long.BYTES && (text[size] = ESCAPED[bytes[at + 1] & 0xff]) != 0) {
        size++;
        at += 2;
      } else if (plain < Long.BYTES) {
        int codePoint = codePoint(bytes, at);
        if (codePoint < 0) {
          return INVALID;
        }
        size = write(codePoint, text, size);
        at += 6 * Character.charCount(codePoint);
      }
      out.setSize(size);
    }
  }

  /** A number up to its exponent, given its first word. Most numbers need no other. */
  static int mantissa(long word, byte[] bytes, int start) {
    return (byte) word == '-'
        ? unsigned(LittleEndian.getLong(bytes, start + 1), bytes, start + 1)
        : unsigned(word, bytes, start);
  }

  private static int unsigned(long word, byte[] bytes, int start) {
    long others = nonDigits(word);
    int point = others != 0 ? start + firstOf(others) : digitsEnd(bytes, start + Long.BYTES);
    // Zero is the only whole part that may start with 0. No branch asks which digit it is.
    int isZero = ((((int) word & 0xff) ^ '0') - 1) >> 31;
    if (((point - start - 1) | ((start + 1 - point) & isZero)) < 0) {
      return INVALID;
    } else if (bytes[point] != '.') {
      return point;
    }
    long later = others & (others - 1);
    int end = later != 0 ? start + firstOf(later) : digitsEnd(bytes, point + 1);
    return end > point + 1 ? end : INVALID;
  }

  /** With NaN and the infinities, which Python writes. */
  static int number(byte[] bytes, int start) {
    int at = mantissa(LittleEndian.getLong(bytes, start), bytes, start);
    if (at == INVALID) {
      return Math.max(
          after(NAN, bytes, start),
          after(INFINITY, bytes, bytes[start] == '-' ? start + 1 : start));
    } else if ((bytes[at] | 0x20) != 'e') {
      return at;
    }
    int first = bytes[at + 1] == '-' || bytes[at + 1] == '+' ? at + 2 : at + 1;
    int end = digitsEnd(bytes, first);
    return end > first ? end : INVALID;
  }

  static int value(byte[] bytes, int start, int depth) {
    return switch (bytes[start]) {
      case '"' -> string(bytes, start);
      case '{', '[' -> depth < DEEPEST ? container(bytes, start, depth + 1) : INVALID;
      case 't', 'f' -> bool(bytes, start);
      case 'n' -> isNull(bytes, start) ? start + 4 : INVALID;
      default -> number(bytes, start);
    };
  }

  /** The line feed at or after a place. */
  static int lineEnd(byte[] bytes, int start) {
    for (int at = start; ; at += Long.BYTES) {
      int found = ByteSearch.first(LittleEndian.getLong(bytes, at), '\n');
      if (found < Long.BYTES) {
        return at + found;
      }
    }
  }

  private static int container(byte[] bytes, int start, int depth) {
    boolean isObject = bytes[start] == '{';
    int closer = isObject ? '}' : ']';
    int at = afterSpaces(bytes, start + 1);
    if (bytes[at] == closer) {
      return at + 1;
    }
    while (true) {
      if (isObject
          && ((at = string(bytes, at)) == INVALID || (at = afterColon(bytes, at)) == INVALID)) {
        return INVALID;
      }
      if ((at = value(bytes, at, depth)) == INVALID) {
        return INVALID;
      }
      at = afterSpaces(bytes, at);
      if (bytes[at] != ',') {
        return bytes[at] == closer ? at + 1 : INVALID;
      }
      at = afterSpaces(bytes, at + 1);
    }
  }

  /** Has the highest bit of the first such byte, and perhaps of later ones. */
  private static long endsOfPlainText(long word) {
    // With its second bit flipped, a quote comes right after the control characters.
    long low = (word ^ (2 * EACH_BYTE)) - 0x21 * EACH_BYTE;
    long backslash = (word ^ ('\\' * EACH_BYTE)) - EACH_BYTE;
    return (low | backslash) & ~word & HIGH_BITS;
  }

  /** Of one escape, or of two that are a pair of surrogates. Negative if it is neither. */
  private static int codePoint(byte[] bytes, int at) {
    int unit = codeUnit(bytes, at);
    if (unit < 0 || !Character.isSurrogate((char) unit)) {
      return unit;
    }
    int low = codeUnit(bytes, at + 6);
    return low >= 0 && Character.isSurrogatePair((char) unit, (char) low)
        ? Character.toCodePoint((char) unit, (char) low)
        : INVALID;
  }

  /** Negative if no such escape is here. */
  private static int codeUnit(byte[] bytes, int at) {
    return bytes[at] == '\\' && bytes[at + 1] == 'u'
        ? HEX[bytes[at + 2] & 0xff] << 12
            | HEX[bytes[at + 3] & 0xff] << 8
            | HEX[bytes[at + 4] & 0xff] << 4
            | HEX[bytes[at + 5] & 0xff]
        : INVALID;
  }

  /**
   * In UTF-8, and returns its end. Python escapes all that is not ASCII, so this makes no string.
   */
  private static int write(int codePoint, byte[] text, int start) {
    int more = codePoint < 0x80 ? 0 : codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    int at = start;
    text[at++] = (byte) (more == 0 ? codePoint : (0xff80 >> more) | (codePoint >> (6 * more)));
    for (int shift = 6 * (more - 1); shift >= 0; shift -= 6) {
      text[at++] = (byte) (0x80 | ((codePoint >> shift) & 0x3f));
    }
    return at;
  }

  private static int digitsEnd(byte[] bytes, int start) {
    for (int at = start; ; at += Long.BYTES) {
      long others = nonDigits(LittleEndian.getLong(bytes, at));
      if (others != 0) {
        return at + firstOf(others);
      }
    }
  }

  private static long nonDigits(long word) {
    return LittleEndian.nonDigits(word ^ LittleEndian.ZEROS);
  }

  private static int firstOf(long highBits) {
    return Long.numberOfTrailingZeros(highBits) >>> 3;
  }

  private static int after(byte[] word, byte[] bytes, int at) {
    int end = at + word.length;
    return Arrays.equals(bytes, at, end, word, 0, word.length) ? end : INVALID;
  }

  private static int word(String four) {
    return LittleEndian.getInt(four.getBytes(US_ASCII), 0);
  }
}
