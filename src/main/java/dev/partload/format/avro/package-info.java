/** Avro container files, with the schemas and the header that Hive's AvroSerDe gives them. */
@NullMarked
package dev.partload.format.avro;

import org.jspecify.annotations.NullMarked;
