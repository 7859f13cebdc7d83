package io.sgs.records;

import org.jspecify.annotations.Nullable;

/**
 * Marks a record as something that a client may ask. It goes by its class's simple name, and is
 * declared with {@link Api#handle} or {@link Api#answer}, or with those of {@link BackOffice}. Only
 * a record may implement this.
 *
 * @param <R> the type of the answer, or {@code Void} for none
 */
public interface Request<R extends @Nullable Object> {}
