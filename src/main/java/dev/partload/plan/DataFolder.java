package dev.partload.plan;

import java.io.Serializable;

/**
 * Where tasks write a table's files under their final names, for a commit that moves nothing.
 *
 * @param location as the table spells it, with no slash at the end
 * @param token starts the name of every file, so that those of a dead write can be found
 */
public record DataFolder(String location, String token) implements Serializable {}
