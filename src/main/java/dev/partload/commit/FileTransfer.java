package dev.partload.commit;

/** What LOAD DATA does with its source files. */
public enum FileTransfer {
  COPY,
  MOVE
}
