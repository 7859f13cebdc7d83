/**
 * The web port. Each transport turns HTTP into a plain byte stream, and runs a session protocol on
 * that, so the frames, the pausing and the deadlines are those of TCP.
 *
 * <pre>
 * socket -> HttpConnection -> WebProtocol.route -+-> WebSocketStream ----------+-> DarkstarProtocol
 *                                                +-> Tunnels -> Tunnel --------+
 *                                                +-> BackEndRoutes -> GameAccess
 *                                                +-> StaticFiles, ClientModules
 * </pre>
 *
 * <p>Start at {@link io.sgs.engine.web.WebProtocol}. A connection belongs to its event loop, and a
 * tunnel to the loop of the request that opened it. Files are read on threads of their own. The
 * HTTP handlers leave a connection that becomes a WebSocket or an event stream, and one {@code
 * Heartbeats} for each loop visits all its clients.
 */
@NullMarked
package io.sgs.engine.web;

import org.jspecify.annotations.NullMarked;
