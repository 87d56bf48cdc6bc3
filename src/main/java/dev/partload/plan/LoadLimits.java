package dev.partload.plan;

import dev.partload.io.BadInputException;
import dev.partload.io.Messages;
import dev.partload.table.FileLayout;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;

/** How much one load may make, and how many bad rows it may set aside. */
public record LoadLimits(
    long partitions, long partitionsInATask, long files, long fileSize, RejectBudget rejects)
    implements Serializable {
  public static final String MAX_PARTITIONS = "hive.exec.max.dynamic.partitions";
  public static final String MAX_FILE_SIZE = "partload.max.file.size";
  private static final String MAX_PARTITIONS_IN_A_TASK = "hive.exec.max.dynamic.partitions.pernode";
  public static final long DEFAULT_PARTITIONS = 1000;
  public static final long DEFAULT_FILES = 100_000;
  private static final long DEFAULT_FILE_SIZE = 512L << 20;

  /** A property of a layout: a number of bytes, which has been checked. */
  public static final String TABLES_FILE_SIZE = "partload.internal.file.size";

  /** For rows on their way to another job. */
  public static final LoadLimits NONE =
      new LoadLimits(Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE, 1L << 40, RejectBudget.NONE);

  public static final String MAX_FILES = "hive.exec.max.created.files";

  public static LoadLimits of(Configuration conf, RejectBudget rejects) {
    return of(conf, rejects, DEFAULT_FILE_SIZE);
  }

  /** The size that a table asks for its files holds unless the load is given one. */
  public static LoadLimits of(Configuration conf, RejectBudget rejects, FileLayout layout) {
    String size = layout.properties().get(TABLES_FILE_SIZE);
    return of(conf, rejects, size == null ? DEFAULT_FILE_SIZE : Long.parseLong(size));
  }

  private static LoadLimits of(Configuration conf, RejectBudget rejects, long fileSize) {
    Settings settings = new Settings(conf);
    return new LoadLimits(
        settings.number(MAX_PARTITIONS, DEFAULT_PARTITIONS),
        // This one guards Hive's memory, not ours, so it holds only where it is set.
        settings.number(MAX_PARTITIONS_IN_A_TASK, Long.MAX_VALUE),
        settings.number(MAX_FILES, DEFAULT_FILES),
        settings.size(MAX_FILE_SIZE, fileSize),
        rejects);
  }

  /** Refuses too many partitions. The last one is named, since it often shows a wrong column. */
  public void checkPartitions(long count, String last) {
    if (count > partitions) {
      throw new BadInputException(
          "The load would write more than "
              + Messages.count(partitions, "partition")
              + ", such as "
              + Messages.quote(last)
              + ". Check the partition columns, or raise --max-partitions ("
              + MAX_PARTITIONS
              + ").");
    }
  }

  public void checkPartitionsInATask(long count) {
    if (count > partitionsInATask) {
      throw new BadInputException(
          "One task would write more than "
              + Messages.count(partitionsInATask, "partition")
              + ". Raise or unset "
              + MAX_PARTITIONS_IN_A_TASK
              + ".");
    }
  }

  public void checkFiles(long count) {
    if (count > files) {
      throw new BadInputException(
          "The load would write more than "
              + Messages.count(files, "file")
              + ". Use fewer partitions or buckets, or raise "
              + MAX_FILES
              + ".");
    }
  }
}
