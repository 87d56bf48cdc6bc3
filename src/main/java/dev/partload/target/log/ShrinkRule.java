package dev.partload.target.log;

import dev.partload.io.BadInputException;
import dev.partload.io.Messages;
import dev.partload.table.TableName;
import java.util.List;

/** Stops the overwrite in which a late row would take the place of a whole day. */
public final class ShrinkRule {
  private static final int FEWEST_ROWS = 100;
  private static final int FACTOR = 10;
  private static final int SHOWN = 5;

  private ShrinkRule() {}

  /** The fewest old rows that so many new ones may not replace. */
  public static long tooMany(long newRows) {
    return Math.max(FEWEST_ROWS, newRows * FACTOR + 1);
  }

  /** A line for {@link #refuse}. */
  public static String loss(String partition, String oldRows, long newRows) {
    return "  "
        + Messages.printable(partition)
        + " has "
        + oldRows
        + ", and would get "
        + Messages.grouped(newRows)
        + ".";
  }

  /** Does nothing if there are no losses. */
  public static void refuse(TableName table, List<String> losses) {
    if (!losses.isEmpty()) {
      throw new BadInputException(
          "Nothing was replaced: --overwrite would take over 90% of the rows from "
              + Messages.count(losses.size(), "partition")
              + " of "
              + table
              + ", as a few late rows do.\n"
              + String.join("\n", losses.subList(0, Math.min(SHOWN, losses.size())))
              + "\nTo replace only the partitions that the input is meant for, name them with --replace, and leave the other rows out with --where."
              + " To delete the old rows all the same, add --allow-shrink.");
    }
  }
}
