/** Hadoop's SequenceFiles, with an empty key and a row of text in each record. */
@NullMarked
package dev.partload.format.sequencefile;

import org.jspecify.annotations.NullMarked;
