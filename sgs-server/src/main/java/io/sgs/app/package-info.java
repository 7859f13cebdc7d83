/**
 * What a game is written against. Start at {@link io.sgs.app.AppListener}.
 *
 * <p>Every callback and task runs as one serializable transaction, which may be attempted several
 * times. Keep state in {@link io.sgs.app.ManagedObject}s, never in static fields, and use no locks
 * or threads. A null argument gives {@code NullPointerException} unless marked {@code @Nullable}.
 */
@NullMarked
package io.sgs.app;

import org.jspecify.annotations.NullMarked;
