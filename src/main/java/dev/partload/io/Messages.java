package dev.partload.io;

import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** Pieces of the messages that users read. */
public final class Messages {
  private static final int LONGEST_QUOTE = 80;
  private static final int LONGEST_LIST = 20;

  private Messages() {}

  /** A user's value in quotes, on one line, and cut short if it is long. */
  public static String quote(String value) {
    if (value.codePointCount(0, value.length()) <= LONGEST_QUOTE) {
      return "'" + printable(value) + "'";
    }
    return "'" + printable(value.substring(0, value.offsetByCodePoints(0, LONGEST_QUOTE))) + "'...";
  }

  /** Escapes whatever a terminal would act on, line breaks included. */
  public static String printable(String text) {
    StringBuilder out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\n' -> out.append("\\n");
        case '\r' -> out.append("\\r");
        case '\t' -> out.append("\\t");
        default -> {
          if (movesTheCursor(c)) {
            out.append("\\u").append(HexFormat.of().toHexDigits(c));
          } else {
            out.append(c);
          }
        }
      }
    }
    return out.toString();
  }

  /** Names with commas between, cut short if there are many. */
  public static String list(List<String> names) {
    String shown =
        printable(String.join(", ", names.subList(0, Math.min(names.size(), LONGEST_LIST))));
    return names.size() <= LONGEST_LIST
        ? shown
        : shown + " and " + grouped(names.size() - LONGEST_LIST) + " more";
  }

  /** As in "1 row" and "1,200 rows". */
  public static String count(long count, String noun) {
    return grouped(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** As in "1,200". String.format would load the locale data, which slows every start. */
  public static String grouped(long number) {
    StringBuilder digits = new StringBuilder(Long.toString(number));
    for (int at = digits.length() - 3; at > (number < 0 ? 1 : 0); at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /** " Did you mean 'x'?" for the nearest known name, or nothing if none is near. */
  public static String didYouMean(String typed, Collection<String> known) {
    String suggestion = "";
    int best = Math.max(1, typed.length() / 3) + 1;
    for (String name : known) {
      int distance = editDistance(typed.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
      if (distance < best) {
        best = distance;
        suggestion = " Did you mean " + quote(name) + "?";
      }
    }
    return suggestion;
  }

  private static boolean movesTheCursor(char c) {
    return Character.isISOControl(c)
        || (c >= 0x2028 && c <= 0x202e)
        || (c >= 0x2066 && c <= 0x2069);
  }

  /** Counts two swapped letters as one slip. */
  private static int editDistance(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
