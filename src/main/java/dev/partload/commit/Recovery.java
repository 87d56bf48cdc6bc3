package dev.partload.commit;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was done about earlier loads that died.
 *
 * @param settled the load that was finished or, if its receipt is partial, abandoned
 * @param removedStaging the locations of the staging folders that were removed
 */
public record Recovery(@Nullable Receipt settled, List<String> removedStaging) {}
