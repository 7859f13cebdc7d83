package io.sgs.engine.accounts;

import com.google.common.cache.CacheBuilder;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Gives each address an allowance of new guests, which refills steadily within an hour. */
final class GuestLimit {
  private static final long HOUR_NANOS = Duration.ofHours(1).toNanos();
  private static final int MAX_ADDRESSES = 65_536;

  /** One IPv6 subscriber has a whole network of addresses. */
  private static final int IPV6_NETWORK_BYTES = 8;

  private final int perHour;
  private final LongSupplier nanoClock;
  private final Map<ByteBuffer, Long> refilledAtNanos =
      CacheBuilder.newBuilder().maximumSize(MAX_ADDRESSES).<ByteBuffer, Long>build().asMap();

  GuestLimit(int perHour, LongSupplier nanoClock) {
    this.perHour = perHour;
    this.nanoClock = nanoClock;
  }

  boolean allowsAny() {
    return perHour > 0;
  }

  /** Spends one of the address's allowance, unless that is used up. */
  synchronized boolean tryTake(@Nullable InetAddress address) {
    if (address == null) {
      return true;
    }
    byte[] bytes = address.getAddress();
    ByteBuffer network = ByteBuffer.wrap(bytes, 0, Math.min(bytes.length, IPV6_NETWORK_BYTES));
    long now = nanoClock.getAsLong();
    long debt =
        Math.max(0, refilledAtNanos.getOrDefault(network, now) - now) + HOUR_NANOS / perHour;
    if (debt > HOUR_NANOS) {
      return false;
    }
    refilledAtNanos.put(network, now + debt);
    return true;
  }
}
