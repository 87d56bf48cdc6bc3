/** Data only: what a job is to do, as it travels from the driver to the tasks. */
@NullMarked
package dev.partload.plan;

import org.jspecify.annotations.NullMarked;
