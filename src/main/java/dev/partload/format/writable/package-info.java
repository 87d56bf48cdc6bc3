/** What SequenceFiles and RCFiles share: Hadoop's numbers and strings, and sync markers. */
@NullMarked
package dev.partload.format.writable;

import org.jspecify.annotations.NullMarked;
