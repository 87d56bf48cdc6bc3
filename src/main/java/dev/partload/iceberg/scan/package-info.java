/**
 * Reads Iceberg tables. In the driver, {@link IcebergScan} lists a snapshot's files through
 * Iceberg's library. In a task, each file's {@link DataFileView} gives its live rows without it.
 */
@NullMarked
package dev.partload.iceberg.scan;

import org.jspecify.annotations.NullMarked;
