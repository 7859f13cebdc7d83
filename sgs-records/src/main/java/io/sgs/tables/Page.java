package io.sgs.tables;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a {@link Query}, in its order.
 *
 * @param rows the rows, in a list that cannot be changed
 * @param next the cursor of the following page, or null if this page is the last
 */
public record Page<R>(List<R> rows, @Nullable String next) {}
