package io.sgs.engine.session;

import com.google.common.primitives.Chars;
import io.sgs.app.Delivery;
import io.sgs.engine.store.Text;
import io.sgs.engine.txn.StoredRecord;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * A channel's stored bytes: its tag, its delivery, its listener's handle, a count of nodes and
 * their numbers, and its name. A change makes new bytes.
 *
 * <p>Every send reads the channel anyway, so these tell it where to go. The first resumable session
 * to join sets a bit beside the delivery, for good, after which sends are logged. In a cluster,
 * each node is listed with its first member.
 */
public final class ChannelLayout {
  private static final int LISTENER_AT = 2;
  private static final int NODE_COUNT_AT = LISTENER_AT + Long.BYTES;
  private static final int NODES_AT = NODE_COUNT_AT + Character.BYTES;
  private static final int LOGGED_BIT = 1 << 4;
  private static final int[] LONE_NODE = {Home.LONE_NODE};
  private static final List<Delivery> DELIVERY_CODES =
      List.of(
          Delivery.UNRELIABLE,
          Delivery.ORDERED_UNRELIABLE,
          Delivery.UNORDERED_RELIABLE,
          Delivery.RELIABLE);

  private ChannelLayout() {}

  static byte[] of(String name, long listener, Delivery delivery) {
    byte[] text = Text.encode(name);
    return ByteBuffer.allocate(NODES_AT + text.length)
        .put(StoredRecord.CHANNEL_TAG)
        .put((byte) DELIVERY_CODES.indexOf(delivery))
        .putLong(listener)
        .putChar((char) 0)
        .put(text)
        .array();
  }

  public static String name(byte[] stored) {
    return Text.decode(stored, nameAt(stored), stored.length - nameAt(stored));
  }

  public static long listener(byte[] stored) {
    return ByteBuffer.wrap(stored).getLong(LISTENER_AT);
  }

  static Delivery delivery(byte[] stored) {
    return DELIVERY_CODES.get(stored[1] & ~LOGGED_BIT);
  }

  static boolean isLogged(byte[] stored) {
    return (stored[1] & LOGGED_BIT) != 0;
  }

  static byte[] logged(byte[] stored) {
    byte[] changed = stored.clone();
    changed[1] |= LOGGED_BIT;
    return changed;
  }

  /** A channel that lists none has had members only outside a cluster, if at all. */
  static int[] nodes(byte[] stored) {
    if (nodeCount(stored) == 0) {
      return LONE_NODE;
    }
    int[] nodes = new int[nodeCount(stored)];
    ByteBuffer.wrap(stored).position(NODES_AT).asIntBuffer().get(nodes);
    return nodes;
  }

  static byte[] withNodes(byte[] stored, int[] nodes) {
    int nameBytes = stored.length - nameAt(stored);
    ByteBuffer out = ByteBuffer.allocate(NODES_AT + nodes.length * Integer.BYTES + nameBytes);
    out.put(stored, 0, NODE_COUNT_AT).putChar((char) nodes.length);
    Arrays.stream(nodes).forEach(out::putInt);
    return out.put(stored, nameAt(stored), nameBytes).array();
  }

  private static int nodeCount(byte[] stored) {
    return Chars.fromBytes(stored[NODE_COUNT_AT], stored[NODE_COUNT_AT + 1]);
  }

  private static int nameAt(byte[] stored) {
    return NODES_AT + nodeCount(stored) * Integer.BYTES;
  }
}
