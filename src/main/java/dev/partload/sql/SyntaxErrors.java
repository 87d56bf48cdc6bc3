package dev.partload.sql;

import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import dev.partload.sql.grammar.HiveQlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import org.antlr.v4.runtime.BufferedTokenStream;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** Stops at the first syntax error, and names the feature if it is one that a loader lacks. */
final class SyntaxErrors extends DefaultErrorStrategy {
  private static final int MOST_LISTED = 6;
  private static final String WIDE_PUNCTUATION = "，；（）＝＜＞：。‘’“”";
  private static final String NOT_SUPPORTED =
      " not supported: partload is a loader. Run this statement in Hive, Spark or Trino.";

  private final Passage passage;

  SyntaxErrors(Passage passage) {
    this.passage = passage;
  }

  @Override
  public void sync(Parser parser) {
    // There is no recovery to prepare for.
  }

  @Override
  public void reportError(Parser parser, RecognitionException e) {
    boolean lookedAhead =
        e instanceof NoViableAltException choice
            && !choice.getStartToken().equals(e.getOffendingToken());
    throw failure(
        parser, e.getOffendingToken(), lookedAhead ? new IntervalSet() : e.getExpectedTokens());
  }

  @Override
  public Token recoverInline(Parser parser) {
    throw failure(parser, parser.getCurrentToken(), parser.getExpectedTokens());
  }

  private UsageException failure(Parser parser, Token found, IntervalSet expected) {
    BufferedTokenStream stream = (BufferedTokenStream) parser.getTokenStream();
    stream.fill();
    List<Token> tokens = stream.getTokens();
    // Such a keyword is often taken for an alias, so that the error comes a little after it.
    int first = Math.max(0, found.getTokenIndex() - 2);
    for (int i = first; i < tokens.size() - 1; i++) {
      String feature =
          unsupported(
              i == 0 ? "" : word(tokens.get(i - 1)), word(tokens.get(i)), word(tokens.get(i + 1)));
      if (feature != null) {
        return passage.error(tokens.get(i), feature + NOT_SUPPORTED);
      }
    }
    if (List.of("NOT", "DEFAULT", "UNIQUE", "CHECK").contains(word(found))
        && parser.getContext() instanceof HiveQlParser.ColumnsContext) {
      return passage.error(found, "Constraints are" + NOT_SUPPORTED);
    }
    if (List.of("SET", "ADD", "CHANGE", "REPLACE").contains(word(found))
        && parser.getContext() instanceof HiveQlParser.RenamePartitionContext) {
      return passage.error(
          found, "Changes to one partition, other than RENAME, are" + NOT_SUPPORTED);
    }
    if (found.getTokenIndex() > 0
        && tokens.get(found.getTokenIndex() - 1).getType() == HiveQlParser.OVERWRITE
        && parser.getContext() instanceof HiveQlParser.DestinationContext) {
      return passage.error(found, "INSERT OVERWRITE must be followed by TABLE or DIRECTORY.");
    }
    boolean secondTable =
        found.getText().equals(",")
            && tokens
                .subList(Math.max(0, found.getTokenIndex() - 5), found.getTokenIndex())
                .stream()
                .anyMatch(token -> token.getType() == HiveQlParser.FROM);
    return passage.error(
        found, secondTable ? "Joins are" + NOT_SUPPORTED : describe(found, expected));
  }

  private static String word(Token token) {
    return token.getText().toUpperCase(Locale.ROOT);
  }

  private static @Nullable String unsupported(String previous, String word, String next) {
    boolean defined =
        List.of("CREATE", "DROP", "ALTER", "TEMPORARY", "MATERIALIZED", "REPLACE")
            .contains(previous);
    return switch (word) {
      case "JOIN" -> "Joins are";
      case "SELECT" -> previous.equals("(") ? "Subqueries are" : null;
      case "ROLLUP", "CUBE" -> word + " is";
      case "WITH" ->
          List.of("ROLLUP", "CUBE", "SERDEPROPERTIES", "DBPROPERTIES").contains(next)
              ? null
              : "Subqueries (WITH) are";
      case "OVER" -> previous.equals(")") ? "Window functions are" : null;
      case "UNION", "INTERSECT", "EXCEPT", "TABLESAMPLE" -> word + " is";
      case "LATERAL" -> "LATERAL VIEW is";
      case "GROUPING" -> "GROUPING SETS are";
      case "CONCATENATE" -> "CONCATENATE is";
      case "LOCATION" -> previous.equals("SET") ? "SET LOCATION is" : null;
      case "PRIMARY", "FOREIGN" -> next.equals("KEY") ? "Constraints are" : null;
      case "DATABASE", "SCHEMA" -> previous.equals("ALTER") ? "ALTER DATABASE is" : null;
      case "SERDE" -> previous.equals("SET") ? "SET SERDE is" : null;
      case "SKEWED" -> "Skewed tables are";
      case "STORED" -> next.equals("BY") ? "Storage handlers (STORED BY) are" : null;
      case "USING" -> previous.equals(")") ? "TRANSFORM scripts are" : null;
      case "FUNCTION", "MACRO" -> defined ? "UDFs are" : null;
      case "JAR", "JARS", "FILE", "ARCHIVE" ->
          previous.equals("ADD") ? "UDFs (ADD " + word + ") are" : null;
      case "VIEW" -> defined ? "Views are" : null;
      case "INDEX" -> defined ? "Indexes are" : null;
      case "TRANSACTIONAL" -> defined ? "Transactional tables are" : null;
      case "UPDATE",
          "DELETE",
          "MERGE",
          "EXPLAIN",
          "EXPORT",
          "IMPORT",
          "GRANT",
          "REVOKE",
          "DFS",
          "SOURCE" ->
          previous.isEmpty() ? word + " is" : null;
      case "!" -> previous.isEmpty() ? "Shell commands are" : null;
      default -> null;
    };
  }

  private static String describe(Token found, IntervalSet expected) {
    String text = found.getText();
    if (found.getType() == HiveQlParser.OTHER && "'\"`".contains(text)) {
      return "this quote is never closed.";
    }
    String cause =
        found.getType() == Token.EOF
            ? "this ends too soon."
            : "did not expect " + Messages.quote(text) + ".";
    if (found.getType() == HiveQlParser.OTHER && WIDE_PUNCTUATION.contains(text)) {
      return cause + " Outside quotes, punctuation must be ASCII.";
    }
    if (expected.contains(HiveQlParser.QUOTED_NAME)
        && KeywordLexer.KEYWORDS.containsKey(word(found))) {
      return cause + " As a name, it needs backquotes.";
    }
    List<String> names = new ArrayList<>();
    for (int type : expected.toArray()) {
      if (type != Token.EOF) {
        names.add(tokenName(type));
      }
    }
    if (!names.isEmpty() && names.size() <= MOST_LISTED) {
      return cause + " Expected " + String.join(" or ", names) + ".";
    }
    boolean mayBeTypo = found.getType() == HiveQlParser.WORD && text.length() > 3;
    return mayBeTypo
        ? cause + Messages.didYouMean(text, new TreeSet<>(KeywordLexer.KEYWORDS.keySet()))
        : cause;
  }

  private static String tokenName(int type) {
    return switch (type) {
      case HiveQlParser.STRING -> "a string in quotes";
      case HiveQlParser.NUMBER -> "a number";
      case HiveQlParser.WORD -> "a name";
      default -> HiveQlParser.VOCABULARY.getDisplayName(type);
    };
  }
}
