package dev.partload.plan;

import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** How many bad rows a load may set aside: a count, or a percentage of the rows that it reads. */
public record RejectBudget(String text) implements Serializable {
  public static final RejectBudget NONE = new RejectBudget("0");

  public static RejectBudget parse(String text) {
    if (!text.matches("[0-9]{1,18}|(100|[0-9]{1,2}(\\.[0-9]{1,12})?)%")) {
      throw new UsageException(
          "--max-rejects takes a count or a percentage, such as 100 or 0.5%, not "
              + Messages.quote(text)
              + ".");
    }
    return new RejectBudget(text);
  }

  /** The most bad rows among so many rows. */
  public long allowance(long rowsRead) {
    if (!text.endsWith("%")) {
      return Long.parseLong(text);
    }
    BigDecimal share = new BigDecimal(text.substring(0, text.length() - 1)).movePointLeft(2);
    return share.multiply(BigDecimal.valueOf(rowsRead)).setScale(0, RoundingMode.DOWN).longValue();
  }
}
