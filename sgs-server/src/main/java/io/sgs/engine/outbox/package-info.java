/**
 * Carries released messages to their links.
 *
 * <pre>
 * effect -[release]-> EventLoopOutbox -[link's executor]-> Outbox -> SessionLink, one flush for each run
 *                                                 +-> UnsentQueue, while the client is behind
 * </pre>
 *
 * Read {@link io.sgs.engine.outbox.EventLoopOutbox} first.
 */
@NullMarked
package io.sgs.engine.outbox;

import org.jspecify.annotations.NullMarked;
