/**
 * A Java client's side of rooms. It starts at {@link io.sgs.rooms.client.RoomClient}, and needs
 * none of the server's classes.
 *
 * <pre>
 * RoomTransport -[network thread]-&gt; PacketQueue -[update()]-&gt; Visit -&gt; Timeline -&gt; EntityView
 * </pre>
 *
 * <p>Only {@code PacketQueue} is shared between threads. The browser's client has the same parts.
 */
@NullMarked
package io.sgs.rooms.client;

import org.jspecify.annotations.NullMarked;
