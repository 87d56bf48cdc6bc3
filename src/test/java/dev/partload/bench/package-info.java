/**
 * The benchmark behind scripts/bench. A {@link dev.partload.bench.Race} times partload and a rival
 * in turn on one of the {@link dev.partload.bench.Workloads}, and checks the rows that partload
 * wrote.
 */
@NullMarked
package dev.partload.bench;

import org.jspecify.annotations.NullMarked;
