package dev.partload.io;

import java.io.Serializable;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * A file as it was when it was listed.
 *
 * @param name what messages, receipts and INPUT__FILE__NAME call it. A copy that was made for the
 *     job to read keeps the name of its original
 */
public record InputFile(Path path, String name, long length, long modified)
    implements Serializable {
  /** The name of standard input, and of the copy that is made of it. */
  public static final String STANDARD_INPUT = "standard input";

  public boolean isStandardInput() {
    return name.equals(STANDARD_INPUT);
  }

  /** For messages: the name, without the scheme of a local file. */
  public String shownName() {
    return Locations.shown(name);
  }

  public static InputFile of(FileStatus status) {
    return new InputFile(
        status.getPath(),
        status.getPath().toString(),
        status.getLen(),
        status.getModificationTime());
  }

  /** Whether the file still has the length and the time that it was listed with. */
  public boolean isUnchanged(FileStatus now) {
    return now.getLen() == length && now.getModificationTime() == modified;
  }
}
