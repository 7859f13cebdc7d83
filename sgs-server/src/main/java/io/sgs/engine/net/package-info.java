/**
 * Sockets, TLS and event loops. Connections enter at an {@code Acceptor}, on a thread of its own,
 * and each is handed to one event loop and to its port's protocol, which talks to the engine.
 *
 * <pre>
 * port -[accept thread]-> Acceptor -[event loop]-> SessionProtocol -> SessionGateway
 * </pre>
 *
 * <p>Start at {@link io.sgs.engine.net.NetServer}. Each loop has a {@code LoopContext}, whose
 * {@code ConnectionWatches} sweep its deadlines, and a {@code FairIoHandler}, which keeps a crowd
 * of sockets from holding up the rest. All loops share one {@code InputBudget}. A connection past
 * the {@code ConnectionLimit} or the {@code AddressLimit} gets a {@code RefusingContext}. A fault
 * that escapes one of the {@code EventLoops} stops the server.
 *
 * <p>{@code ProxyProtocol} and {@code TlsProtocol} wrap a port's protocol. TLS uses the latest of
 * the {@code Certificates}, whose own thread reads their files again when they change.
 */
@NullMarked
package io.sgs.engine.net;

import org.jspecify.annotations.NullMarked;
