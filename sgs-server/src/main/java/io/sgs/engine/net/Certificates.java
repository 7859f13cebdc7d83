package io.sgs.engine.net;

import com.google.common.base.Throwables;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.sgs.engine.runtime.QueuedLogger;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * Holds the certificate that new connections get. A renewal is used once its files have stopped
 * changing and make a complete, matching pair. Until then the old certificate serves.
 */
public final class Certificates implements AutoCloseable {
  private static final Logger log = QueuedLogger.of(Certificates.class);
  private static final long CHECK_MILLIS = 1000;

  /** A certificate with its issuers', and its key. */
  public record Identity(List<X509Certificate> chain, PrivateKey key) {}

  private record Loaded(Identity identity, SslContext context) {}

  private final Path chainFile;
  private final Path keyFile;
  private final ScheduledExecutorService checker =
      Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("sgs-tls", true));
  private volatile Loaded current;

  // Only the checker's thread uses these fields. It compares the files' contents, so that links,
  // copies and wrong clocks all work.
  private @Nullable PemFiles seen;
  private @Nullable PemFiles tried;

  Certificates(Path chainFile, Path keyFile) throws BadPemException {
    this.chainFile = chainFile;
    this.keyFile = keyFile;
    PemFiles files = PemFiles.read(chainFile, keyFile);
    current = load(files);
    seen = files;
    tried = files;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A check catches what it throws.
  public static Certificates watch(Path chainFile, Path keyFile) throws BadPemException {
    var certificates = new Certificates(chainFile, keyFile);
    certificates.checker.scheduleWithFixedDelay(
        certificates::check, CHECK_MILLIS, CHECK_MILLIS, TimeUnit.MILLISECONDS);
    return certificates;
  }

  SslContext current() {
    return current.context;
  }

  /** Returns the same object until the certificate is renewed. */
  public Identity identity() {
    return current.identity;
  }

  void check() {
    PemFiles files = null;
    String problem = "";
    try {
      files = PemFiles.read(chainFile, keyFile);
    } catch (BadPemException unreadable) {
      problem = unreadable.getMessage();
    }
    boolean settled = Objects.equals(files, seen);
    seen = files;
    if (!settled || Objects.equals(files, tried)) {
      return;
    }
    tried = files;
    try {
      if (files != null) {
        current = load(files);
        log.info("New connections get the renewed certificate in {}.", chainFile);
        return;
      }
    } catch (BadPemException | RuntimeException bad) {
      problem = bad.getMessage();
    }
    log.warn("The old certificate stays in use. {}", problem);
  }

  private Loaded load(PemFiles files) throws BadPemException {
    List<X509Certificate> chain = files.chain();
    PrivateKey key = files.keyOf(chain.get(0));
    try {
      chain.get(0).checkValidity();
    } catch (CertificateException outOfDate) {
      log.warn(
          "Clients will refuse the certificate in {} ({}). Renew it.",
          chainFile,
          outOfDate.getMessage());
    }
    try {
      return new Loaded(new Identity(chain, key), SslContextBuilder.forServer(key, chain).build());
    } catch (SSLException refused) {
      throw new BadPemException(
          "The certificates in %s cannot be used (%s). List the server's own first, then each issuer's."
              .formatted(chainFile, Throwables.getRootCause(refused).getMessage()));
    }
  }

  @Override
  public void close() {
    checker.shutdown();
  }
}
