package io.sgs.engine.webtransport;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.sgs.wire.client.WebTransportDialer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What the Java client finds through {@link java.util.ServiceLoader}. */
public final class QuicDialers implements WebTransportDialer.Provider {
  private static final Pattern CERTIFICATE =
      Pattern.compile("-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----");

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

  /** Passes over other blocks, since a certificate's file may hold its key too. */
  private static X509Certificate[] parse(byte[] pem) throws IOException {
    String blocks =
        CERTIFICATE
            .matcher(new String(pem, US_ASCII))
            .results()
            .map(block -> block.group() + "\n")
            .collect(Collectors.joining());
    if (blocks.isEmpty()) {
      throw new IOException("It holds no certificate.");
    }
    try {
      return CertificateFactory.getInstance("X.509")
          .generateCertificates(new ByteArrayInputStream(blocks.getBytes(US_ASCII)))
          .toArray(X509Certificate[]::new);
    } catch (CertificateException malformed) {
      throw new IOException(malformed.getMessage(), malformed);
    }
  }
}
