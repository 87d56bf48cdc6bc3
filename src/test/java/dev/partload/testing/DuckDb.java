package dev.partload.testing;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** An independent reader of what partload writes. */
public final class DuckDb {
  private static Connection connection;

  private DuckDb() {}

  /** Each row as its values with bars between, and NULL for null. A command has no rows. */
  public static synchronized List<String> query(String sql) {
    try {
      if (connection == null) {
        connection = DriverManager.getConnection("jdbc:duckdb:");
      }
      try (Statement statement = connection.createStatement()) {
        return statement.execute(sql) ? rows(statement.getResultSet()) : List.of();
      }
    } catch (SQLException e) {
      throw new AssertionError("DuckDB failed on: " + sql, e);
    }
  }

  private static List<String> rows(ResultSet result) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      StringJoiner row = new StringJoiner("|");
      for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
        row.add(Objects.requireNonNullElse(result.getString(column), "NULL"));
      }
      rows.add(row.toString());
    }
    return rows;
  }
}
