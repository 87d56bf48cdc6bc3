package dev.partload.table.value;

import java.util.HexFormat;

/** A uuid's 16 bytes as text. */
public final class UuidText {
  public static final int BYTES = 16;

  private static final int DIGITS = 2 * BYTES;
  private static final int LENGTH = DIGITS + 4;

  /** A bit for each byte that a hyphen comes before. */
  private static final int GROUP_STARTS = 1 << 4 | 1 << 6 | 1 << 8 | 1 << 10;

  private UuidText() {}

  /** Takes either letter case, with all four hyphens or none. False if the text is no uuid. */
  public static boolean parse(byte[] text, int start, int length, byte[] uuid, int offset) {
    if (length != LENGTH && length != DIGITS) {
      return false;
    }
    int at = start;
    for (int i = 0; i < BYTES; i++, at += 2) {
      if (length == LENGTH && startsGroup(i) && text[at++] != '-') {
        return false;
      }
      int high = text[at] & 0xff;
      int low = text[at + 1] & 0xff;
      if (!HexFormat.isHexDigit(high) || !HexFormat.isHexDigit(low)) {
        return false;
      }
      uuid[offset + i] = (byte) (HexFormat.fromHexDigit(high) << 4 | HexFormat.fromHexDigit(low));
    }
    return true;
  }

  /** In lower case, with hyphens. */
  public static byte[] print(byte[] uuid, int offset) {
    byte[] text = new byte[LENGTH];
    int at = 0;
    for (int i = 0; i < BYTES; i++) {
      if (startsGroup(i)) {
        text[at++] = '-';
      }
      text[at++] = (byte) HexFormat.of().toHighHexDigit(uuid[offset + i]);
      text[at++] = (byte) HexFormat.of().toLowHexDigit(uuid[offset + i]);
    }
    return text;
  }

  private static boolean startsGroup(int index) {
    return (GROUP_STARTS >> index & 1) != 0;
  }
}
