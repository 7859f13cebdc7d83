package io.sgs.engine.session;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.SecureRandom;

/**
 * The secret from which one session's keys follow. A key is the session's id and a MAC of the key's
 * generation, so resuming twice with one key gives the same next key, and a lost reply loses
 * nothing.
 */
public record ResumeKeys(long high, long low) {
  static final long NO_GENERATION = -1;
  public static final long NO_SESSION = 0;

  private static final int MAC_BYTES = 16;
  private static final int KEY_BYTES = Long.BYTES + MAC_BYTES;
  private static final SecureRandom RANDOM = new SecureRandom();

  static ResumeKeys random() {
    return new ResumeKeys(RANDOM.nextLong(), RANDOM.nextLong());
  }

  /** Returns {@link #NO_SESSION} for what cannot be a key. */
  public static long sessionIdOf(byte[] key) {
    return key.length == KEY_BYTES ? Longs.fromByteArray(key) : NO_SESSION;
  }

  byte[] key(long sessionId, long generation) {
    byte[] secret = ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array();
    byte[] mac = Hashing.hmacSha256(secret).hashLong(generation).asBytes();
    return ByteBuffer.allocate(KEY_BYTES).putLong(sessionId).put(mac, 0, MAC_BYTES).array();
  }

  /** Which of the two keys from {@code oldest} on this is, or {@link #NO_GENERATION}. */
  long generationOf(byte[] key, long oldest) {
    for (long generation = oldest; generation <= oldest + 1; generation++) {
      if (MessageDigest.isEqual(key, key(sessionIdOf(key), generation))) {
        return generation;
      }
    }
    return NO_GENERATION;
  }

  @Override
  public String toString() {
    return "(secret)";
  }
}
