package io.sgs.engine.webtransport;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.sgs.engine.net.Certificates.Identity;
import io.sgs.engine.runtime.QueuedLogger;
import java.security.cert.X509Certificate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** The server's certificate in the form that QUIC needs. It follows each renewal. */
final class QuicCertificate {
  private static final Logger log = QueuedLogger.of(QuicCertificate.class);

  /** {@code pin} is the hash that a browser must be given, if it needs one. */
  record Loaded(QuicSslContext context, @Nullable String pin) {}

  private final Supplier<Identity> source;

  @GuardedBy("this")
  private Identity tried;

  @GuardedBy("this")
  private Loaded loaded;

  QuicCertificate(Supplier<Identity> source) {
    this.source = source;
    tried = source.get();
    loaded = load(tried);
  }

  synchronized Loaded current() {
    Identity latest = source.get();
    if (!latest.equals(tried)) {
      tried = latest;
      try {
        loaded = load(latest);
      } catch (RuntimeException refused) {
        log.warn("QUIC cannot use the renewed certificate, so it keeps the old one.", refused);
      }
    }
    return loaded;
  }

  private static Loaded load(Identity identity) {
    X509Certificate[] chain = identity.chain().toArray(X509Certificate[]::new);
    QuicSslContext context =
        QuicSslContextBuilder.forServer(identity.key(), null, chain)
            .applicationProtocols("h3")
            .earlyData(false)
            .build();
    return new Loaded(context, SelfSigned.pinOf(chain[0]));
  }
}
