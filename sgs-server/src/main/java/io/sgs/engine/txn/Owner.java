package io.sgs.engine.txn;

import static java.util.Objects.requireNonNull;

import io.sgs.auth.Identity;
import io.sgs.auth.IdentityImpl;
import io.sgs.engine.store.Text;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The identity that a transaction runs for, as an object or as stored bytes. It converts when first
 * asked to.
 */
public final class Owner {
  public static final Owner SYSTEM = generated("system");
  public static final Identity SYSTEM_IDENTITY = requireNonNull(SYSTEM.identity);

  // The stored form is a tag, the name's length, the name and, for a game's own class, the object.
  private static final byte GENERATED = 0;
  private static final byte NAME_ONLY = 1;
  private static final byte SERIALIZED = 2;
  private static final int HEADER_BYTES = 1 + Integer.BYTES;

  // At least one is set. An owner that threads share has both from the start.
  private @Nullable Identity identity;
  private byte @Nullable [] bytes;

  private Owner(@Nullable Identity identity, byte @Nullable [] bytes) {
    this.identity = identity;
    this.bytes = bytes;
  }

  public static Owner of(Identity identity) {
    return new Owner(identity, null);
  }

  /** An owner that is no player, and equals none. */
  public static Owner generated(String name) {
    return new Owner(new GeneratedIdentity(name), encode(GENERATED, name, new byte[0]));
  }

  /** Reads an owner from {@code offset} to the end of a record, or throws if there is none. */
  public static Owner decode(byte[] record, int offset) {
    byte[] stored = Arrays.copyOfRange(record, offset, record.length);
    Objects.checkFromIndexSize(HEADER_BYTES, nameBytes(stored), stored.length);
    return new Owner(null, stored);
  }

  public String name() {
    byte[] stored = bytes;
    return stored == null
        ? requireNonNull(identity).getName()
        : Text.decode(stored, HEADER_BYTES, nameBytes(stored));
  }

  public Identity identity(Transaction txn) {
    if (identity == null) {
      byte[] stored = requireNonNull(bytes);
      identity =
          switch (stored[0]) {
            case GENERATED -> new GeneratedIdentity(name());
            case NAME_ONLY -> new IdentityImpl(name());
            default ->
                (Identity)
                    txn.serializer()
                        .read(
                            Arrays.copyOfRange(
                                stored, HEADER_BYTES + nameBytes(stored), stored.length),
                            txn)
                        .root();
          };
    }
    return identity;
  }

  /**
   * Returns a record of {@code headerBytes} and then this owner, positioned for writing the header.
   */
  public ByteBuffer toRecord(Transaction txn, int headerBytes) {
    if (bytes == null) {
      Identity known = requireNonNull(identity);
      if (known instanceof GeneratedIdentity) {
        bytes = encode(GENERATED, name(), new byte[0]);
      } else if (known.getClass() == IdentityImpl.class || known instanceof RevocableIdentity) {
        bytes = encode(NAME_ONLY, name(), new byte[0]);
      } else {
        bytes = encode(SERIALIZED, name(), txn.serializer().write(known, txn));
      }
    }
    return ByteBuffer.allocate(headerBytes + bytes.length).put(headerBytes, bytes);
  }

  private static byte[] encode(byte tag, String name, byte[] object) {
    byte[] text = Text.encode(name);
    return ByteBuffer.allocate(HEADER_BYTES + text.length + object.length)
        .put(tag)
        .putInt(text.length)
        .put(text)
        .put(object)
        .array();
  }

  private static int nameBytes(byte[] stored) {
    return ByteBuffer.wrap(stored).getInt(1);
  }

  private record GeneratedIdentity(String name) implements Identity, Serializable {
    @Override
    public String getName() {
      return name;
    }

    @Override
    public void notifyLoggedIn() {}

    @Override
    public void notifyLoggedOut() {}

    @Override
    public String toString() {
      return name;
    }
  }
}
