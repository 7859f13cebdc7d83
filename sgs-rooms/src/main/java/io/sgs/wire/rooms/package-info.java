/**
 * The packets of rooms, as docs/reference/rooms-protocol.md specifies them. The server and the Java
 * client share this package, which knows nothing of threads, sockets or a game's classes.
 *
 * <pre>
 * EntityHistory -&gt; StateEncoder -&gt; state packet -&gt; StateDecoder -&gt; EntityState
 *                       ^------------ InputPacket's acknowledgement ------'
 * </pre>
 *
 * <p>Read {@code StateEncoder} first.
 */
@NullMarked
package io.sgs.wire.rooms;

import org.jspecify.annotations.NullMarked;
