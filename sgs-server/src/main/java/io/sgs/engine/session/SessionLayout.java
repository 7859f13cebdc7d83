package io.sgs.engine.session;

import com.google.common.primitives.Ints;
import io.sgs.app.Delivery;
import io.sgs.app.ObjectIOException;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.StoredRecord;
import io.sgs.engine.txn.Transaction;
import io.sgs.protocol.SessionLink;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A session's stored bytes: its tag, its deliveries and whether it is resumable as bits, its {@link
 * Home}, its port, the length and bytes of its address, and its owner. A change makes new bytes.
 */
public final class SessionLayout {
  private static final int HOME_AT = 2;
  private static final int PORT_AT = HOME_AT + Home.BYTES;
  private static final int ADDRESS_AT = PORT_AT + Character.BYTES + 1;
  private static final int RESUMABLE_BIT = 1 << 4;
  private static final List<Delivery> DELIVERY_BITS =
      List.of(
          Delivery.UNRELIABLE,
          Delivery.ORDERED_UNRELIABLE,
          Delivery.UNORDERED_RELIABLE,
          Delivery.RELIABLE);
  private static final int RELIABLE_BIT = 1 << DELIVERY_BITS.indexOf(Delivery.RELIABLE);

  private SessionLayout() {}

  static byte[] of(Transaction txn, Owner owner, SessionLink link, boolean resumable, int node) {
    InetSocketAddress remote = link.remoteAddress();
    byte[] address =
        remote == null || remote.isUnresolved() ? new byte[0] : remote.getAddress().getAddress();
    int bits = resumable ? RESUMABLE_BIT : 0;
    for (Delivery delivery : link.supportedDeliveries()) {
      bits |= 1 << DELIVERY_BITS.indexOf(delivery);
    }
    return owner
        .toRecord(txn, ADDRESS_AT + address.length)
        .put(StoredRecord.SESSION_TAG)
        .put((byte) bits)
        .putInt(node)
        .putInt(0)
        .putChar((char) (remote == null ? 0 : remote.getPort()))
        .put((byte) address.length)
        .put(address)
        .array();
  }

  public static @Nullable InetSocketAddress remoteAddress(long id, byte[] stored) {
    int length = stored[ADDRESS_AT - 1];
    try {
      return length == 0
          ? null
          : new InetSocketAddress(
              InetAddress.getByAddress(Arrays.copyOfRange(stored, ADDRESS_AT, ADDRESS_AT + length)),
              ByteBuffer.wrap(stored).getChar(PORT_AT));
    } catch (UnknownHostException damaged) {
      throw new ObjectIOException("The address of session " + id + " is damaged.", damaged, false);
    }
  }

  public static int ownerAt(byte[] stored) {
    return ADDRESS_AT + stored[ADDRESS_AT - 1];
  }

  static Set<Delivery> deliveries(byte[] stored) {
    Set<Delivery> supported = EnumSet.noneOf(Delivery.class);
    for (int bit = 0; bit < DELIVERY_BITS.size(); bit++) {
      if ((stored[1] & (1 << bit)) != 0) {
        supported.add(DELIVERY_BITS.get(bit));
      }
    }
    return Collections.unmodifiableSet(supported);
  }

  static boolean isReliable(byte[] stored) {
    return (stored[1] & RELIABLE_BIT) != 0;
  }

  public static boolean isResumable(byte[] stored) {
    return (stored[1] & RESUMABLE_BIT) != 0;
  }

  public static int node(byte[] stored) {
    return intAt(stored, HOME_AT);
  }

  static int moves(byte[] stored) {
    return intAt(stored, HOME_AT + Integer.BYTES);
  }

  static byte[] withHome(byte[] stored, Home home) {
    byte[] changed = stored.clone();
    home.writeTo(ByteBuffer.wrap(changed).position(HOME_AT));
    return changed;
  }

  private static int intAt(byte[] stored, int at) {
    return Ints.fromBytes(stored[at], stored[at + 1], stored[at + 2], stored[at + 3]);
  }
}
