/**
 * A protocol of text lines, for {@code nc} and scripts, as described in {@code
 * docs/reference/protocol.md}. {@code LineLink} maps lines to session events and back, on the
 * connection's event loop; {@code Escapes} keeps any bytes within one line.
 */
@NullMarked
package io.sgs.protocol.line;

import org.jspecify.annotations.NullMarked;
