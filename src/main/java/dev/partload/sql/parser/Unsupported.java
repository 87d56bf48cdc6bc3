package dev.partload.sql.parser;

import dev.partload.io.UsageException;
import dev.partload.sql.grammar.HiveQlParser;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Names the feature behind a syntax error, if it is one of Hive's that a loader lacks. */
record Unsupported(StatementText passage, List<Token> tokens) {
  static final String NOT_SUPPORTED =
      " not supported: partload is a loader. Run this statement in Hive, Spark or Trino.";
  private static final String DEDUPE =
      " To keep only the latest row of each key, use partload load --upsert.";
  private static final String CONSTRAINTS = "Declaring or dropping a constraint is";

  /** Null if the error at this token, within this rule, is no such feature. */
  @Nullable UsageException refusal(Token found, ParserRuleContext rule) {
    int at = found.getTokenIndex();
    // Such a keyword is often taken for an alias, so that the error comes a little after it.
    for (int i = Math.max(0, at - 2); i < tokens.size() - 1; i++) {
      String feature = byKeyword(word(i - 1), word(i), word(i + 1));
      if (feature != null) {
        return passage.error(
            tokens.get(i),
            feature + NOT_SUPPORTED + (word(i - 3).equals("ROW_NUMBER") ? DEDUPE : ""));
      }
    }
    String feature = byPlace(at, rule);
    String cause = feature != null ? feature + NOT_SUPPORTED : listing(at);
    return cause == null ? null : passage.error(found, cause);
  }

  private @Nullable String byPlace(int at, ParserRuleContext rule) {
    if (isConstraint(at)) {
      return CONSTRAINTS;
    }
    if (List.of("SET", "ADD", "CHANGE", "REPLACE").contains(word(at))
        && rule instanceof HiveQlParser.AlterationContext
        && word(at - 1).equals(")")) {
      return "Changes to one partition, other than RENAME, are";
    }
    if (word(at).equals("SELECT") && word(at - 1).equals("(")) {
      return "Subqueries within an expression are";
    }
    boolean secondTable =
        word(at).equals(",")
            && tokens
                .subList(
                    word(at - 2).equals(")") || word(at - 3).equals(")") ? 0 : Math.max(0, at - 5),
                    at)
                .stream()
                .anyMatch(token -> token.getType() == HiveQlParser.FROM);
    return secondTable ? "Joins are" : null;
  }

  private boolean isConstraint(int at) {
    if (!List.of("CREATE", "ALTER").contains(word(0))
        || tokens.subList(0, at).stream()
            .anyMatch(token -> token.getType() == HiveQlParser.SELECT)) {
      return false;
    }
    return switch (word(at)) {
      case "CONSTRAINT", "DEFAULT", "CHECK", "UNIQUE", "REFERENCES" -> true;
      case "NOT" -> word(at + 1).equals("NULL");
      // A constraint on the whole row is at first taken for a column's name.
      case "(" -> List.of("CHECK", "UNIQUE").contains(word(at - 1));
      default -> word(at - 2).equals("KEY") && List.of("PRIMARY", "FOREIGN").contains(word(at - 3));
    };
  }

  /** The forms of SHOW and DESCRIBE, for each of which another will do. */
  private @Nullable String listing(int at) {
    String start = word(0) + " " + word(1);
    if (start.equals("SHOW PARTITIONS") && List.of("WHERE", "ORDER", "LIMIT").contains(word(at))) {
      return "SHOW PARTITIONS with WHERE, ORDER BY or LIMIT is not supported. Give fixed values in a PARTITION clause, or SELECT DISTINCT the partition columns.";
    }
    if (start.equals("SHOW TABLE") && word(2).equals("EXTENDED")) {
      return "SHOW TABLE EXTENDED is not supported. Use DESCRIBE FORMATTED.";
    }
    if (!List.of("DESCRIBE", "DESC").contains(word(0))
        || List.of("DATABASE", "SCHEMA").contains(word(1))) {
      return null;
    }
    if (word(1).equals("FUNCTION")) {
      return "DESCRIBE FUNCTION is not supported. SHOW FUNCTIONS lists their names.";
    }
    boolean column =
        at > 1
            && !word(at - 1).equals("PARTITION")
            && at == tokens.size() - 2
            && word(at).matches("[`\\p{L}_].*");
    return column
        ? "DESCRIBE of one column is not supported. DESCRIBE [FORMATTED] and the table's name lists them all."
        : null;
  }

  /** In upper case, and empty outside the statement. */
  private String word(int at) {
    return at < 0 || at >= tokens.size() ? "" : tokens.get(at).getText().toUpperCase(Locale.ROOT);
  }

  private static @Nullable String byKeyword(String previous, String word, String next) {
    boolean defined =
        List.of("CREATE", "DROP", "ALTER", "TEMPORARY", "MATERIALIZED", "REPLACE")
            .contains(previous);
    return switch (word) {
      case "JOIN" -> "Joins are";

      case "ROLLUP", "CUBE" -> word + " is";
      case "RECURSIVE" -> previous.equals("WITH") ? "WITH RECURSIVE is" : null;
      case "OVER" -> previous.equals(")") ? "Window functions are" : null;
      case "INTERSECT", "EXCEPT", "MINUS", "TABLESAMPLE" -> word + " is";

      case "GROUPING" -> "GROUPING SETS are";

      case "LOCATION" -> previous.equals("SET") ? "SET LOCATION is" : null;
      case "PRIMARY", "FOREIGN" -> next.equals("KEY") ? CONSTRAINTS : null;
      case "DATABASE", "SCHEMA" -> previous.equals("ALTER") ? "ALTER DATABASE is" : null;
      case "SERDE" -> previous.equals("SET") ? "SET SERDE is" : null;
      case "SKEWED" -> "Skewed tables are";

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
}
