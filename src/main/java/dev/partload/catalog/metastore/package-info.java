/**
 * A Hive metastore as the catalog. Only Thrift calls that 2.3, 3.1 and 4.x all have are used, and
 * through the generated client: Hive's own wrapper speaks to its own release alone.
 */
@NullMarked
package dev.partload.catalog.metastore;

import org.jspecify.annotations.NullMarked;
