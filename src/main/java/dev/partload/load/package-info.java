/** One load from start to end: plan it, run the job, verify the manifests, commit, and report. */
@NullMarked
package dev.partload.load;

import org.jspecify.annotations.NullMarked;
