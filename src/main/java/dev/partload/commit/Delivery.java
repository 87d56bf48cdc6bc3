package dev.partload.commit;

import java.util.Map;

/**
 * What a job read, for the receipt.
 *
 * @param checksums the CRC32C of each input's raw bytes, by its name
 */
public record Delivery(
    Screening screening,
    Map<String, Integer> checksums,
    long rowsRead,
    long rowsWritten,
    long rowsRejected,
    long rowsFiltered) {
  /** For a change that parses no rows. */
  static final Delivery NONE = new Delivery(Screening.NONE, Map.of(), 0, 0, 0, 0);
}
