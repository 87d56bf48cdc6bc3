package dev.partload.target;

import dev.partload.io.SystemFailureException;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/**
 * What a job did, for the receipt.
 *
 * @param origins by the path of each written file, as far as they are known
 * @param rowsCarried those that were in the table before, and are written anew for a {@link
 *     Retraction}
 * @param tableProperties what the table is to remember of the input
 */
public record LoadRecord(
    InputSelection screening,
    Map<Path, FileOrigins> origins,
    long rowsRead,
    long rowsWritten,
    long rowsRejected,
    long rowsFiltered,
    long rowsCarried,
    Map<String, String> tableProperties) {
  /** For a change that parses no rows. */
  public static final LoadRecord NONE = new LoadRecord(InputSelection.NONE, Map.of(), 0, 0, 0, 0);

  public LoadRecord(
      InputSelection screening,
      Map<Path, FileOrigins> origins,
      long rowsRead,
      long rowsWritten,
      long rowsRejected,
      long rowsFiltered) {
    this(screening, origins, rowsRead, rowsWritten, rowsRejected, rowsFiltered, 0, Map.of());
  }

  /** The rows that a rewrite drops count as filtered. */
  public LoadRecord rewritten(long storedRowsRead, long written) {
    long read = rowsRead + storedRowsRead;
    return new LoadRecord(
        screening,
        origins,
        read,
        written,
        rowsRejected,
        read - written - rowsRejected,
        0,
        tableProperties);
  }

  public LoadRecord with(Map<Path, FileOrigins> newOrigins, long carried) {
    return new LoadRecord(
        screening,
        newOrigins,
        rowsRead,
        rowsWritten,
        rowsRejected,
        rowsFiltered,
        carried,
        tableProperties);
  }

  public LoadRecord remembering(Map<String, String> properties) {
    return new LoadRecord(
        screening,
        origins,
        rowsRead,
        rowsWritten,
        rowsRejected,
        rowsFiltered,
        rowsCarried,
        properties);
  }

  /** Every row that was read must be accounted for, and every written one be in a file. */
  public void checkRowCounts(long rowsInFiles) {
    long inFiles = rowsInFiles - rowsCarried;
    if (inFiles != rowsWritten || rowsRead != inFiles + rowsRejected + rowsFiltered) {
      throw new SystemFailureException(
          "The job's row counts do not add up: "
              + rowsRead
              + " read, "
              + rowsWritten
              + " written, "
              + rowsRejected
              + " rejected, "
              + rowsFiltered
              + " filtered, "
              + inFiles
              + " in files. Nothing was changed; run it again.");
    }
  }
}
