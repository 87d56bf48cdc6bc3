/** What every kind of table records of its commits, and shows to status, history and undo. */
@NullMarked
package dev.partload.target.log;

import org.jspecify.annotations.NullMarked;
