/** LazySimpleSerDe's text, which SequenceFiles and RCFiles hold too, and files of its lines. */
@NullMarked
package dev.partload.format.text;

import org.jspecify.annotations.NullMarked;
