package io.sgs.engine.webtransport;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.quic.QuicTokenHandler;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/**
 * Makes each new client prove that it receives at its address, before the server keeps anything for
 * it. A token is an expiry time, a keyed hash and the client's first connection id. The hash covers
 * the other two and the client's address, under a key that lives only in this process.
 */
final class RetryTokens implements QuicTokenHandler {
  static final Duration LIFETIME = Duration.ofSeconds(10);

  private static final int INVALID = -1;
  private static final int HASH_BYTES = 32;
  private static final int ID_OFFSET = Long.BYTES + HASH_BYTES;
  private static final int MAX_ID_BYTES = 20;

  private final HashFunction hash;
  private final LongSupplier nanoClock;
  private final long originNanos;
  private final BooleanSupplier mayAccept;

  /** No token is valid while {@code mayAccept} is false, so clients then wait and try again. */
  RetryTokens(SecureRandom random, LongSupplier nanoClock, BooleanSupplier mayAccept) {
    byte[] key = new byte[HASH_BYTES];
    random.nextBytes(key);
    this.hash = Hashing.hmacSha256(key);
    this.nanoClock = nanoClock;
    this.originNanos = nanoClock.getAsLong();
    this.mayAccept = mayAccept;
  }

  @Override
  public boolean writeToken(ByteBuf out, ByteBuf connectionId, InetSocketAddress client) {
    long expiryNanos = ageNanos() + LIFETIME.toNanos();
    byte[] id = ByteBufUtil.getBytes(connectionId);
    out.writeLong(expiryNanos).writeBytes(sign(expiryNanos, client, id)).writeBytes(id);
    return true;
  }

  /** Returns where the connection id starts in a valid token. */
  @Override
  public int validateToken(ByteBuf token, InetSocketAddress client) {
    int start = token.readerIndex();
    int idBytes = token.readableBytes() - ID_OFFSET;
    if (idBytes < 0 || idBytes > MAX_ID_BYTES || !mayAccept.getAsBoolean()) {
      return INVALID;
    }
    long expiryNanos = token.getLong(start);
    byte[] given = ByteBufUtil.getBytes(token, start + Long.BYTES, HASH_BYTES);
    byte[] id = ByteBufUtil.getBytes(token, start + ID_OFFSET, idBytes);
    return ageNanos() < expiryNanos && MessageDigest.isEqual(given, sign(expiryNanos, client, id))
        ? ID_OFFSET
        : INVALID;
  }

  @Override
  public int maxTokenLength() {
    return ID_OFFSET + MAX_ID_BYTES;
  }

  private long ageNanos() {
    return nanoClock.getAsLong() - originNanos;
  }

  private byte[] sign(long expiryNanos, InetSocketAddress client, byte[] id) {
    byte[] address = client.getAddress().getAddress();
    return hash.newHasher()
        .putLong(expiryNanos)
        .putInt(client.getPort())
        .putInt(address.length)
        .putBytes(address)
        .putBytes(id)
        .hash()
        .asBytes();
  }
}
