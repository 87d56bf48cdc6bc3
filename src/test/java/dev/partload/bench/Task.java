package dev.partload.bench;

import java.io.IOException;
import java.nio.file.Path;

/** A workload at one scale, into one format. */
record Task(Workload work, String format, double scale) {
  static final String ICEBERG = "iceberg";

  boolean isIceberg() {
    return format.equals(ICEBERG);
  }

  Path input() throws IOException {
    return work.packing.input(work.rows, scale);
  }
}
