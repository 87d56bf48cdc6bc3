package dev.partload.cli;

import dev.partload.io.Json;
import dev.partload.io.Messages;
import dev.partload.target.log.Receipt;
import java.time.temporal.ChronoUnit;

/** A commit's receipt as a line of text and as JSON. */
final class ReceiptViews {
  private ReceiptViews() {}

  static String line(Receipt receipt) {
    StringBuilder line = new StringBuilder();
    line.append(receipt.time().truncatedTo(ChronoUnit.SECONDS))
        .append("  ")
        .append(receipt.loadId());
    line.append("  ").append(receipt.operation()).append(" by ").append(receipt.user());
    detail(line, receipt.inputs(), "input");
    detail(line, receipt.rowsWritten(), "row");
    detail(line, receipt.rowsRejected(), "reject");
    detail(line, receipt.partitions(), "partition");
    return line + (receipt.partial() ? ", abandoned" : "");
  }

  static Json json(Receipt receipt) {
    return new Json()
        .put("loadId", receipt.loadId())
        .put("token", receipt.token())
        .put("time", receipt.time().toString())
        .put("user", receipt.user())
        .put("operation", receipt.operation())
        .put("rows", receipt.rowsWritten())
        .put("rowsRejected", receipt.rowsRejected())
        .put("abandoned", receipt.partial());
  }

  private static void detail(StringBuilder line, long count, String noun) {
    if (count > 0) {
      line.append(", ").append(Messages.count(count, noun));
    }
  }
}
