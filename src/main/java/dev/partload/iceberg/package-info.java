/**
 * An Iceberg table as a {@code Target}: one atomic commit for the data and the record of its
 * inputs, and the undo and the recovery that go with it.
 */
@NullMarked
package dev.partload.iceberg;

import org.jspecify.annotations.NullMarked;
