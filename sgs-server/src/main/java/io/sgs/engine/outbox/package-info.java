/**
 * Carries released messages to their links.
 *
 * <pre>
 * effect -[release]-> EventLoopOutbox -[event loop]-> Outbox -> SessionLink
 *                                                       +-> UnsentQueue, while the client is behind
 * </pre>
 *
 * Read {@link io.sgs.engine.outbox.EventLoopOutbox} first.
 */
@NullMarked
package io.sgs.engine.outbox;

import org.jspecify.annotations.NullMarked;
