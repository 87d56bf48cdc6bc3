/**
 * The record of loads that an Iceberg table carries with it: its files, which of its commits stand
 * after a rollback, and where their rows are now.
 */
@NullMarked
package dev.partload.iceberg.history;

import org.jspecify.annotations.NullMarked;
