/**
 * RCFiles, with the cells of either LazyBinaryColumnarSerDe or ColumnarSerDe. Hive's own classes
 * for them come only with hive-exec.
 */
@NullMarked
package dev.partload.format.rcfile;

import org.jspecify.annotations.NullMarked;
