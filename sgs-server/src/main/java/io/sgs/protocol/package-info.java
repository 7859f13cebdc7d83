/**
 * The interface between a wire protocol and the engine.
 *
 * <pre>
 * connection -> SessionProtocol -> SessionGateway.login, SessionInput -> engine
 * connection &lt;- SessionLink &lt;------------------------------------------ engine
 * </pre>
 *
 * <p>Start at {@link io.sgs.protocol.SessionProtocol}. A protocol that carries one session on one
 * byte stream extends {@link io.sgs.protocol.StreamLink}. Everything about a connection happens on
 * its event loop.
 */
@NullMarked
package io.sgs.protocol;

import org.jspecify.annotations.NullMarked;
