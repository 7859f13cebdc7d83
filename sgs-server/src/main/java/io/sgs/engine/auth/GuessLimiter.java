package io.sgs.engine.auth;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.net.InetAddress;
import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/*
 * Decides whether a password may be tried. Only failures count, against three allowances that each
 * refill at a steady rate: the address's, the name's, and that of the two together.
 *
 * The pair's allowance is the smallest, so a few addresses cannot use up a name's. Many can, and a
 * neighbour can use up an address's; so a pair that has logged in before answers to its own alone.
 *
 * Allowances live in one fixed table under a secret hash. Nobody can flush it with made-up names,
 * and two keys that share a cell only become stricter. Every failure costs a slow hash first, so
 * few cells are in use at a time.
 */
final class GuessLimiter {
  private static final int CELLS = 1 << 16;
  private static final int IPV6_NETWORK_BYTES = 8;
  private static final Allowance PER_PAIR = new Allowance(5, Duration.ofSeconds(30).toNanos());
  private static final Allowance PER_NAME = new Allowance(20, Duration.ofSeconds(6).toNanos());

  private record Allowance(int burst, long refillNanos) {}

  private final Allowance perAddress;
  private final LongSupplier nanoClock;
  private final long originNanos;
  private final HashFunction secretHash;

  @GuardedBy("this")
  private final long[] refilledAtNanos = new long[CELLS];

  @GuardedBy("this")
  private final long[] knownPairs = new long[CELLS];

  GuessLimiter(int addressFailuresPerMinute, LongSupplier nanoClock, RandomGenerator random) {
    this.nanoClock = nanoClock;
    perAddress =
        new Allowance(
            addressFailuresPerMinute, Duration.ofMinutes(1).toNanos() / addressFailuresPerMinute);
    originNanos = nanoClock.getAsLong();
    secretHash = Hashing.sipHash24(random.nextLong(), random.nextLong());
  }

  record Guesser(long name, long address, long pair) {}

  Guesser guesser(String name, @Nullable InetAddress address) {
    byte[] bytes = address == null ? new byte[0] : address.getAddress();
    // One IPv6 subscriber has a whole network of addresses.
    long addressHash =
        secretHash
            .newHasher()
            .putByte((byte) 0)
            .putBytes(bytes, 0, Math.min(bytes.length, IPV6_NETWORK_BYTES))
            .hash()
            .asLong();
    long nameHash =
        secretHash.newHasher().putByte((byte) 1).putUnencodedChars(name).hash().asLong();
    return new Guesser(nameHash, addressHash, secretHash.hashLong(nameHash ^ addressHash).asLong());
  }

  /** Returns how long this guesser must wait, which is zero if it may try now. */
  synchronized Duration delay(Guesser guesser) {
    long nanos = delayNanos(guesser.pair(), PER_PAIR);
    if (knownPairs[cell(guesser.pair())] != guesser.pair()) {
      nanos = Math.max(nanos, delayNanos(guesser.name(), PER_NAME));
      nanos = Math.max(nanos, delayNanos(guesser.address(), perAddress));
    }
    return Duration.ofNanos(Math.max(0, nanos));
  }

  synchronized void failed(Guesser guesser) {
    spend(guesser.pair(), PER_PAIR);
    spend(guesser.name(), PER_NAME);
    spend(guesser.address(), perAddress);
  }

  synchronized void succeeded(Guesser guesser) {
    knownPairs[cell(guesser.pair())] = guesser.pair();
  }

  @GuardedBy("this")
  private long delayNanos(long key, Allowance allowance) {
    return refilledAtNanos[cell(key)]
        - (allowance.burst() - 1) * allowance.refillNanos()
        - nowNanos();
  }

  @GuardedBy("this")
  private void spend(long key, Allowance allowance) {
    long now = nowNanos();
    long refilledAt = Math.max(refilledAtNanos[cell(key)], now) + allowance.refillNanos();
    // No debt builds up, so every wait ends within one refill of the last failure.
    long emptyAt = now + allowance.burst() * allowance.refillNanos();
    refilledAtNanos[cell(key)] =
        Math.max(refilledAtNanos[cell(key)], Math.min(refilledAt, emptyAt));
  }

  private long nowNanos() {
    return nanoClock.getAsLong() - originNanos;
  }

  private static int cell(long key) {
    return (int) key & (CELLS - 1);
  }
}
