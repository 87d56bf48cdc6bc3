/** The rules by which an append tells new inputs from loaded ones, for every kind of table. */
@NullMarked
package dev.partload.target.repeats;

import org.jspecify.annotations.NullMarked;
