/**
 * Parquet, with Hive's schema. Pages are encoded and decoded whole, and the library's Thrift
 * structures describe them. Its row-at-a-time writer and its file classes cost too much for each
 * value, for each file and at start-up.
 */
@NullMarked
package dev.partload.format.parquet;

import org.jspecify.annotations.NullMarked;
