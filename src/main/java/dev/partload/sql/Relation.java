package dev.partload.sql;

import dev.partload.plan.SourceFile;
import dev.partload.table.Column;
import java.io.IOException;
import java.util.List;

/**
 * Rows that lie in files, or will by the time they are needed. A whole query is planned and checked
 * before its first job runs.
 */
record Relation(List<Column> columns, Files files) {
  /** Lists the files, or makes them. */
  interface Files {
    List<SourceFile> get() throws IOException, InterruptedException;
  }
}
