/**
 * The catalog that lies in the warehouse: a sorted map of JSON entries, in pages that never change,
 * under a chain of numbered versions.
 */
@NullMarked
package dev.partload.catalog.builtin;

import org.jspecify.annotations.NullMarked;
