/** RCFiles, with the cells of either LazyBinaryColumnarSerDe or ColumnarSerDe. */
@NullMarked
package dev.partload.format.rcfile;

import org.jspecify.annotations.NullMarked;
