package dev.partload.table;

import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import java.io.Serializable;
import java.util.Locale;

/** A database and a table in it, in lower case. */
public record TableName(String database, String table) implements Serializable {
  public static final String DEFAULT_DATABASE = "default";
  private static final int LONGEST_NAME = 128;

  public TableName {
    database = checked(database);
    table = checked(table);
  }

  /** Reads {@code table} or {@code database.table}. */
  public static TableName parse(String text) {
    int dot = text.indexOf('.');
    return dot < 0
        ? new TableName(DEFAULT_DATABASE, text)
        : new TableName(text.substring(0, dot), text.substring(dot + 1));
  }

  /** The name of a table or database in lower case. It becomes a folder, so little is allowed. */
  public static String checked(String name) {
    if (!isValid(name)) {
      throw new UsageException(
          Messages.quote(name)
              + " cannot name a table or database. Use up to "
              + LONGEST_NAME
              + " letters, digits and underscores.");
    }
    return name.toLowerCase(Locale.ROOT);
  }

  public static boolean isValid(String name) {
    return !name.isEmpty()
        && name.length() <= LONGEST_NAME
        && name.codePoints().allMatch(c -> Character.isLetterOrDigit(c) || c == '_');
  }

  @Override
  public String toString() {
    return database + "." + table;
  }
}
