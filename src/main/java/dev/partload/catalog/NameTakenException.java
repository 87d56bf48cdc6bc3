package dev.partload.catalog;

import dev.partload.table.TableName;
import java.io.IOException;

/** Another has created the table since the caller looked for it. Nothing has been written. */
public final class NameTakenException extends IOException {
  public NameTakenException(TableName name, Throwable cause) {
    super("Another writer has just created the table " + name + ". Run again.", cause);
  }
}
