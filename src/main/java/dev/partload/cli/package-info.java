/** The command line: options, help, progress, summaries and exit status. */
@NullMarked
package dev.partload.cli;

import org.jspecify.annotations.NullMarked;
