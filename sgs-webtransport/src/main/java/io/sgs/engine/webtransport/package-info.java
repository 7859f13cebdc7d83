/**
 * Carries the binary protocol over WebTransport, on Netty's QUIC and HTTP/3. Read {@code
 * SessionChannel} first, which both sides share.
 *
 * <pre>
 * UDP socket -> PacketFilter -> QUIC (RetryTokens) -> AcceptedConnection -> SessionChannel -> the usual link
 * </pre>
 *
 * <p>{@code QuicPort} opens the server's sockets, and {@code DialedConnection} is the client's
 * side. All of a connection runs on its socket's event loop.
 */
@NullMarked
package io.sgs.engine.webtransport;

import org.jspecify.annotations.NullMarked;
