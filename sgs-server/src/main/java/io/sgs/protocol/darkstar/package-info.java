/**
 * Project Darkstar's binary protocol, versions 4 and 5, as described in {@code
 * docs/reference/protocol.md}. {@code DarkstarLink} maps frames to session events and back, on the
 * connection's event loop.
 */
@NullMarked
package io.sgs.protocol.darkstar;

import org.jspecify.annotations.NullMarked;
