/**
 * JSON Lines as an input of {@code load}. A scanner finds each value's bytes, which the parsers of
 * delimited text then read a column at a time. It expects each key that last came after the one
 * before. Jackson reads the sample, and the lines that the scanner finds wrong or new.
 *
 * <p>The scanner is our own because Jackson gives each value as characters, and takes over a
 * quarter of DuckDB's time for a whole load just to find them.
 */
@NullMarked
package dev.partload.jsonl;

import org.jspecify.annotations.NullMarked;
