/**
 * The durable, ordered map of keys to bytes under everything else. Read {@link
 * io.sgs.engine.store.Store} first; {@link io.sgs.engine.store.Space} lists what is kept in it.
 */
@NullMarked
package io.sgs.engine.store;

import org.jspecify.annotations.NullMarked;
