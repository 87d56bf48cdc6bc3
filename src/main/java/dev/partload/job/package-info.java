/** The MapReduce job: splits, mapper, partitioner, reducer, and the manifests that tasks leave. */
@NullMarked
package dev.partload.job;

import org.jspecify.annotations.NullMarked;
