package dev.partload.bench;

import java.io.IOException;
import java.nio.file.Path;

/** A workload at one scale, into one format. */
record Task(Workload work, String format, double scale) {
  Path input() throws IOException {
    return work.packing.input(work.rows, scale);
  }
}
