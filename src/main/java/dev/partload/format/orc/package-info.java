/** ORC files, through orc-core, which takes batches as they are. */
@NullMarked
package dev.partload.format.orc;

import org.jspecify.annotations.NullMarked;
