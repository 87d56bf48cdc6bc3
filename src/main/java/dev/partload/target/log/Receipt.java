package dev.partload.target.log;

import dev.partload.io.Json;
import dev.partload.target.LoadRecord;
import java.io.IOException;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The head of the record that a commit leaves.
 *
 * @param loadId the user's, or else the token
 * @param operation such as "append" or "truncate"
 * @param statement the fingerprint of the statement that made the commit, if it left one
 * @param partial whether the commit was abandoned
 */
public record Receipt(
    String token,
    String loadId,
    String operation,
    @Nullable String statement,
    Instant time,
    String user,
    long inputs,
    long partitions,
    long rowsWritten,
    long rowsRejected,
    boolean partial) {

  public static final String UNDO = "undo";

  /** The operation that only notes inputs, and changes no row. */
  public static final String SKIP = "skip";

  /** For a commit that is made now. */
  public static Receipt of(
      String token,
      String operation,
      @Nullable String statement,
      LoadRecord record,
      int inputs,
      int partitions) {
    return new Receipt(
        token,
        Objects.requireNonNullElse(record.screening().identity().id(), token),
        operation,
        statement,
        Instant.ofEpochMilli(System.currentTimeMillis()),
        System.getProperty("user.name"),
        inputs,
        partitions,
        record.rowsWritten(),
        record.rowsRejected(),
        false);
  }

  public static Receipt of(Json json, long inputs, boolean partial) throws IOException {
    return new Receipt(
        json.string("token"),
        json.string("loadId"),
        json.string("operation"),
        json.stringOrNull("statement"),
        Instant.ofEpochMilli(json.number("time")),
        json.string("user"),
        inputs,
        json.number("partitions"),
        json.number("rowsWritten"),
        json.number("rowsRejected"),
        partial);
  }

  /** All but the number of inputs, and whether it is partial. */
  public Json json() {
    Json json =
        new Json()
            .put("token", token)
            .put("loadId", loadId)
            .put("operation", operation)
            .put("time", time.toEpochMilli())
            .put("user", user)
            .put("partitions", partitions)
            .put("rowsWritten", rowsWritten)
            .put("rowsRejected", rowsRejected);
    return statement == null ? json : json.put("statement", statement);
  }
}
