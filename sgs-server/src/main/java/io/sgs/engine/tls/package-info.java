/**
 * TLS for any port. {@link io.sgs.engine.tls.TlsProtocol} wraps a port's protocol, on the event
 * loop, with the latest of the {@link io.sgs.engine.tls.Certificates}, whose own thread reads the
 * {@code PemFiles} again when they change.
 */
@NullMarked
package io.sgs.engine.tls;

import org.jspecify.annotations.NullMarked;
