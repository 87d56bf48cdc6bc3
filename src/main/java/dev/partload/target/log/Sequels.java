package dev.partload.target.log;

import dev.partload.target.LoadedFile;
import dev.partload.target.WriteMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The later loads that count on an earlier one's rows. They are added newest first. */
public final class Sequels {
  private final Map<String, Receipt> byEarlierToken = new HashMap<>();
  private @Nullable Receipt restatement;

  public void add(Receipt receipt, List<LoadedFile> inputs) {
    if (restatement == null && receipt.operation().equals(WriteMode.RESTATE)) {
      restatement = receipt;
    }
    for (LoadedFile input : inputs) {
      if (input.delivery() != null && input.delivery().follows() != null) {
        byEarlierToken.putIfAbsent(input.delivery().follows().token(), receipt);
      }
    }
  }

  /**
   * Why a commit cannot be undone. A load that went on in a file where it had stopped vouches for
   * its rows, and a correction could not take out rows that were not in the table then.
   *
   * @param restoresWhole whether its undo would bring whole partitions back
   */
  public @Nullable String obstacle(Receipt receipt, boolean restoresWhole) {
    Receipt sequel = byEarlierToken.get(receipt.token());
    if (sequel != null) {
      return "the later "
          + sequel.operation()
          + " "
          + sequel.loadId()
          + " loaded the rest of one of its files. Undo that one first";
    }
    return restatement == null || !restoresWhole
        ? null
        : "the later restate "
            + restatement.loadId()
            + " may have corrected the very rows that would come back. Undo that one first";
  }
}
