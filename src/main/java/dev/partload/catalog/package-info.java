/** One interface to the tables' definitions, over the built-in catalog or a Hive metastore. */
@NullMarked
package dev.partload.catalog;

import org.jspecify.annotations.NullMarked;
