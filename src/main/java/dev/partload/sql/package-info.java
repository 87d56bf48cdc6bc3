/**
 * HiveQL scripts, as catalog calls and loads.
 *
 * <p>{@link dev.partload.sql.Script} parses a whole script into statements before any runs. They
 * then run in a {@link dev.partload.sql.Session}, and build the same plans as {@code load}.
 */
@NullMarked
package dev.partload.sql;

import org.jspecify.annotations.NullMarked;
