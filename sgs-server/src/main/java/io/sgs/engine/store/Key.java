package io.sgs.engine.store;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A space, a non-negative number and a suffix, stored and ordered in that order. Immutable. */
public final class Key implements Comparable<Key> {
  /** The longest name, in characters. */
  public static final int MAX_NAME_LENGTH = 65_535;

  private static final byte[] EMPTY = {};
  private static final int HEADER_BYTES = 1 + Long.BYTES;

  private final Space space;
  private final long number;
  private final byte[] suffix;
  private final int hash; // It fits in the object's padding.

  private Key(Space space, long number, byte[] suffix) {
    this.space = space;
    this.number = number;
    this.suffix = suffix;
    // Consecutive ids get consecutive hashes, so a transaction that creates many objects fills hash
    // tables in order. Scattered, each would cost a cache miss and a card for the collector to
    // scan.
    int mixed = Long.hashCode(number) + space.tag * 0x9E3779B9;
    for (byte b : suffix) {
      mixed = mixed * 0x2C9277B5 + b;
    }
    this.hash = mixed;
  }

  public static Key of(Space space, long number) {
    return new Key(space, number, EMPTY);
  }

  public static Key of(Space space, long number, long second) {
    return new Key(space, number, Longs.toByteArray(second));
  }

  public static Key named(Space space, String name) {
    checkName(name);
    return new Key(space, 0, Text.encode(name));
  }

  public static void checkName(String name) {
    if (requireNonNull(name, "name").length() > MAX_NAME_LENGTH) {
      throw new IllegalArgumentException(
          "A name of %d characters is over the limit of %d. Use a shorter one."
              .formatted(name.length(), MAX_NAME_LENGTH));
    }
  }

  public static Key decode(Space space, byte[] encoded) {
    return new Key(
        space,
        ByteBuffer.wrap(encoded).getLong(1),
        Arrays.copyOfRange(encoded, HEADER_BYTES, encoded.length));
  }

  public Space space() {
    return space;
  }

  public long number() {
    return number;
  }

  public long second() {
    return Longs.fromByteArray(suffix);
  }

  public String name() {
    return Text.decode(suffix, 0, suffix.length);
  }

  /** The least key above this one. */
  public Key successor() {
    return new Key(space, number, Arrays.copyOf(suffix, suffix.length + 1));
  }

  public int encodedBytes() {
    return HEADER_BYTES + suffix.length;
  }

  public byte[] encode() {
    return encode(ByteBuffer.allocate(encodedBytes())).array();
  }

  ByteBuffer encode(ByteBuffer out) {
    return out.put(space.tag).putLong(number).put(suffix);
  }

  @Override
  public int compareTo(Key other) {
    if (space != other.space) {
      return Byte.compare(space.tag, other.space.tag);
    }
    return number != other.number
        ? Long.compare(number, other.number)
        : Arrays.compareUnsigned(suffix, other.suffix);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Key that
        && hash == that.hash
        && number == that.number
        && space == that.space
        && Arrays.equals(suffix, that.suffix);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return space + " " + number + (suffix.length == 0 ? "" : " " + Arrays.toString(suffix));
  }
}
