/**
 * The data files of an Iceberg table: how its schema, partition spec, sort order and properties
 * become a job's sink, and how a written file becomes an entry of a manifest.
 */
@NullMarked
package dev.partload.iceberg.files;

import org.jspecify.annotations.NullMarked;
