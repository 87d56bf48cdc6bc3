/** Finds, creates and drops Iceberg tables, and swaps their metadata, in each kind of catalog. */
@NullMarked
package dev.partload.iceberg.catalog;

import org.jspecify.annotations.NullMarked;
