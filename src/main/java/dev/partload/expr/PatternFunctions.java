package dev.partload.expr;

import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.table.ColumnType;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** The functions that match text or take it apart. */
public final class PatternFunctions {
  private PatternFunctions() {}

  static Evaluator compile(Arguments args) {
    return switch (args.function()) {
      case "like" -> {
        Regex regex = new Regex(args, 1, PatternFunctions::likeToRegex);
        yield BoxedFunction.of(
            ColumnType.BOOLEAN, args.as("TT"), row -> regex.matcher(row).matches());
      }
      case "rlike" -> {
        Regex regex = new Regex(args, 1, UnaryOperator.identity());
        yield BoxedFunction.of(
            ColumnType.BOOLEAN,
            args.as("TT"),
            row -> !row.text(1).isEmpty() && regex.matcher(row).find());
      }
      case "regexp_extract" -> {
        Regex regex = new Regex(args, 1, UnaryOperator.identity());
        yield TextFunctions.text(
            args, "TTi", row -> extract(regex.matcher(row), row.size() == 3 ? row.integer(2) : 1));
      }
      case "regexp_replace" -> {
        Regex regex = new Regex(args, 1, UnaryOperator.identity());
        yield TextFunctions.text(args, "TTT", row -> replace(regex.matcher(row), row.text(2)));
      }
      case "split" -> {
        Regex regex = new Regex(args, 1, UnaryOperator.identity());
        yield BoxedFunction.of(
            ColumnType.array(ColumnType.STRING),
            args.as("TT"),
            row -> Arrays.asList(regex.of(row.text(1)).split(row.text(0), -1)));
      }
      case "str_to_map" -> toMap(args);
      case "parse_url" -> TextFunctions.text(args, "TTt", PatternFunctions::urlPart);
      default -> TextFunctions.text(args, "TT", row -> JsonPath.extract(row.text(0), row.text(1)));
    };
  }

  /** A backslash makes a following % or _ stand for itself. */
  public static String likeToRegex(String like) {
    StringBuilder regex = new StringBuilder("(?s)");
    int at = 0;
    while (at < like.length()) {
      char c = like.charAt(at++);
      if (c == '\\' && (like.startsWith("%", at) || like.startsWith("_", at))) {
        regex.append(like.charAt(at++));
      } else if (c == '%' || c == '_') {
        regex.append(c == '%' ? ".*" : ".");
      } else {
        regex.append(c < 128 && !Character.isLetterOrDigit(c) ? "\\" : "").append(c);
      }
    }
    return regex.toString();
  }

  private static @Nullable String extract(Matcher matcher, long group) {
    if (group < 0 || group > matcher.groupCount()) {
      throw new UsageException(
          "the pattern "
              + Messages.quote(matcher.pattern().pattern())
              + " has no group "
              + group
              + ". Group 0 is the whole match.");
    }
    return matcher.find() ? matcher.group((int) group) : "";
  }

  private static String replace(Matcher matcher, String replacement) {
    try {
      return matcher.replaceAll(replacement);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new UsageException(
          "in the replacement "
              + Messages.quote(replacement)
              + ", $ must name a group of the pattern, and \\ must be followed by a character.",
          e);
    }
  }

  private static Evaluator toMap(Arguments args) {
    Regex between = new Regex(args, 1, UnaryOperator.identity());
    Regex within = new Regex(args, 2, UnaryOperator.identity());
    return BoxedFunction.of(
        ColumnType.map(ColumnType.STRING, ColumnType.STRING),
        args.as("Ttt"),
        row -> {
          Map<String, @Nullable String> entries = new LinkedHashMap<>();
          for (String entry :
              between.of(row.size() > 1 ? row.text(1) : ",").split(row.text(0), 0)) {
            String[] pair = within.of(row.size() > 2 ? row.text(2) : ":").split(entry, 2);
            entries.put(pair[0], pair.length == 2 ? pair[1] : null);
          }
          return entries;
        });
  }

  /** Unlike URI, URL takes the spaces and bars that real logs hold. It connects to nothing. */
  @SuppressWarnings("deprecation")
  private static @Nullable String urlPart(BoxedFunction.Row row) {
    URL url;
    try {
      url = new URL(row.text(0));
    } catch (MalformedURLException e) {
      return null;
    }
    if (row.size() == 3) {
      return row.text(1).equals("QUERY") && url.getQuery() != null
          ? parameter(url.getQuery(), row.text(2))
          : null;
    }
    return switch (row.text(1)) {
      case "HOST" -> url.getHost();
      case "PATH" -> url.getPath();
      case "QUERY" -> url.getQuery();
      case "REF" -> url.getRef();
      case "PROTOCOL" -> url.getProtocol();
      case "FILE" -> url.getFile();
      case "AUTHORITY" -> url.getAuthority();
      case "USERINFO" -> url.getUserInfo();
      default -> null;
    };
  }

  private static @Nullable String parameter(String query, String key) {
    for (String pair : query.split("&", -1)) {
      if (pair.startsWith(key + "=")) {
        return pair.substring(key.length() + 1);
      }
    }
    return null;
  }

  /** A pattern argument, compiled again only when it changes. A constant one is checked at once. */
  private static final class Regex {
    private final UnaryOperator<String> toRegex;
    private String source = "";
    private @Nullable Pattern compiled;

    Regex(Arguments args, int index, UnaryOperator<String> toRegex) {
      this.toRegex = toRegex;
      if (index < args.size()
          && args.get(index) instanceof Constant constant
          && constant.value() instanceof String text) {
        of(text);
      }
    }

    Matcher matcher(BoxedFunction.Row row) {
      return of(row.text(1)).matcher(row.text(0));
    }

    Pattern of(String text) {
      if (compiled == null || !text.equals(source)) {
        try {
          compiled = Pattern.compile(toRegex.apply(text));
        } catch (PatternSyntaxException e) {
          throw new UsageException(
              Messages.quote(text)
                  + " is not a regular expression: "
                  + Messages.printable(e.getDescription())
                  + ".",
              e);
        }
        source = text;
      }
      return compiled;
    }
  }
}
