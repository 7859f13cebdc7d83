/**
 * The durable, ordered map of keys to bytes under everything else. Read {@link
 * io.sgs.engine.store.Store} first; {@link io.sgs.engine.store.Space} lists what is kept in it.
 *
 * <p>{@code RocksStore} is the default, and {@code InMemoryStore} is for tests. A store that
 * several nodes share is a {@code SharedStore}; the one for PostgreSQL is in {@code sgs-cluster}.
 */
@NullMarked
package io.sgs.engine.store;

import org.jspecify.annotations.NullMarked;
