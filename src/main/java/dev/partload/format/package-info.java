/** The storage formats. Each has a sub-package with its writer and its reader. */
@NullMarked
package dev.partload.format;

import org.jspecify.annotations.NullMarked;
