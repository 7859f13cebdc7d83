package io.sgs.engine.webtransport;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.net.Certificates.Identity;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The certificate of {@code sgs dev}, which is only in memory. It is replaced when it is next asked
 * for after a week, so a machine that has slept needs no timer to have fired.
 */
final class DevCertificate implements Supplier<Identity> {
  static final Duration RENEWAL = Duration.ofDays(7);

  private final InstantSource clock;

  @GuardedBy("this")
  private @Nullable Identity current;

  @GuardedBy("this")
  private Instant made = Instant.EPOCH;

  DevCertificate(InstantSource clock) {
    this.clock = clock;
  }

  @Override
  public synchronized Identity get() {
    Instant now = clock.instant();
    if (current == null || !now.isBefore(made.plus(RENEWAL))) {
      current = SelfSigned.make(now, InetAddress.getLoopbackAddress());
      made = now;
    }
    return current;
  }
}
