/**
 * ORC files. orc-core reads them, and gives the writer its statistics, codecs and messages. The
 * streams are encoded here, a row group at a time, since its own writer takes a value at a time,
 * allocates all its buffers again for each file, and uses one core.
 */
@NullMarked
package dev.partload.format.orc;

import org.jspecify.annotations.NullMarked;
