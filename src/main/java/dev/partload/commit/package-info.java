/**
 * Everything that changes a table's files: staging, the lock, the journal, receipts and recovery.
 * Start at {@link TableCommits}; docs/internals/commit-protocol.md describes the protocol.
 */
@NullMarked
package dev.partload.commit;

import org.jspecify.annotations.NullMarked;
