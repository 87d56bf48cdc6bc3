package dev.partload.iceberg.history;

import dev.partload.io.Locations;
import dev.partload.io.Messages;
import java.io.IOException;

/** A file of the ledger cannot be read, and will not be if the table still names it. */
public final class LostLedgerException extends IOException {
  LostLedgerException(String location, String how, Throwable cause) {
    super(
        Messages.printable(Locations.shown(location))
            + " "
            + how
            + ", and it records which inputs the table has loaded. Put it back, or unset the table's property "
            + Ledger.PROPERTY
            + ", after which every input loads again, and so doubles the rows that are already there.",
        cause);
  }
}
