/** The data files of Iceberg tables: their schema, partitions and metrics. */
@NullMarked
package dev.partload.iceberg.files;

import org.jspecify.annotations.NullMarked;
