/**
 * The Darkstar wire format, shared by the server and the client. <b>This is not public API</b>: it
 * may change in any release. The format itself is in {@code docs/reference/protocol.md}.
 *
 * <p>Start at {@link io.sgs.wire.Frames}. Nothing here has state, and every buffer is borrowed.
 */
@NullMarked
package io.sgs.wire;

import org.jspecify.annotations.NullMarked;
