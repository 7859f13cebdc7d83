package io.sgs.engine.webtransport;

import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.sgs.wire.client.WebTransportDialer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;

/** What the Java client finds through {@link java.util.ServiceLoader}. */
public final class QuicDialers implements WebTransportDialer.Provider {
  @Override
  public WebTransportDialer trusting(byte[] pem) throws IOException {
    String problem = QuicSettings.problem();
    if (problem != null) {
      throw new IllegalStateException(problem + " Choose another transport.");
    }
    QuicSslContextBuilder builder =
        QuicSslContextBuilder.forClient()
            .applicationProtocols("h3")
            .endpointIdentificationAlgorithm("HTTPS");
    QuicSslContext tls = (pem.length == 0 ? builder : builder.trustManager(parse(pem))).build();
    return (loop, socket, server, handler, opened) ->
        new DialedConnection(socket, server, handler, opened).start(loop, tls);
  }

  private static X509Certificate[] parse(byte[] pem) throws IOException {
    try {
      return CertificateFactory.getInstance("X.509")
          .generateCertificates(new ByteArrayInputStream(pem))
          .toArray(X509Certificate[]::new);
    } catch (CertificateException malformed) {
      throw new IOException(malformed.getMessage(), malformed);
    }
  }
}
