package dev.partload.format;

import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * What a column or field is known by in the files, whatever it is called today.
 *
 * @param names those that stand for it in a file without ids
 * @param children one for each child of its type
 */
public record FieldIdentity(int id, Set<String> names, List<FieldIdentity> children)
    implements Serializable {}
