package dev.partload.delimited;

/** Stands in place of a value that does not fit, and says why. It is cheaper than an exception. */
record Refusal(String reason) {}
