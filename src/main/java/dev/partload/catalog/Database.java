package dev.partload.catalog;

import org.jspecify.annotations.Nullable;

/** A database, and the folder in which its tables are made. */
public record Database(String name, String location, @Nullable String comment) {}
