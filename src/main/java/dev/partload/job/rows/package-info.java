/**
 * Rows as bytes, as they cross the shuffle. A block is some rows, one after another.
 *
 * <p>A row is a length, then its values. Every value starts with a byte that is 0 for null. A
 * number has its size in the lowest three bits, or 7 there if eight whole bytes follow. Text and
 * collections start with a length. A length below 252 is one byte, holding one more; otherwise it
 * is 255, then four bytes. A column's text may also be 253 and an id of two bytes, or follow 254
 * and the id that it is given.
 *
 * <p>Rows that mappers have encoded for their files are in {@link RecordBlocks}, or follow a {@link
 * PartHeader}.
 */
@NullMarked
package dev.partload.job.rows;

import org.jspecify.annotations.NullMarked;
