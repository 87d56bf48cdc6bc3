package dev.partload.sql;

import dev.partload.expr.Aggregate;
import dev.partload.expr.Functions;
import dev.partload.expr.PatternFunctions;
import dev.partload.table.TableName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** SHOW DATABASES, TABLES and FUNCTIONS. */
record Listings(Session session) {
  void databases(String pattern) throws IOException {
    print(session.catalog().databaseNames(), pattern);
  }

  void tables(@Nullable String named, String pattern) throws IOException {
    String database = session.database(named != null ? named : session.currentDatabase()).name();
    List<String> names = new ArrayList<>();
    for (String table : session.catalog().tableNames(database)) {
      names.add(session.shownName(new TableName(database, table)));
    }
    print(names, pattern);
  }

  void functions(String pattern) {
    List<String> names = Functions.names();
    for (Aggregate aggregate : Aggregate.values()) {
      names.add(aggregate.toString());
    }
    print(names, pattern);
  }

  /** Takes both the * and | of older Hives and the % and _ of Hive 4. */
  private void print(Collection<String> names, String pattern) {
    StringJoiner regex = new StringJoiner("|");
    for (String choice : pattern.toLowerCase(Locale.ROOT).split("\\|", -1)) {
      regex.add(PatternFunctions.likeToRegex(choice.strip().replace('*', '%')));
    }
    Pattern wanted = Pattern.compile(regex.toString());
    for (String name : new TreeSet<>(names)) {
      if (wanted.matcher(name).matches()) {
        session.console().fields(name);
      }
    }
  }
}
