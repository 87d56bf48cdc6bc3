/** Compression without Hadoop's native library, a block at a time and on spare cores. */
@NullMarked
package dev.partload.format.codec;

import org.jspecify.annotations.NullMarked;
