package io.sgs.engine.delivery;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import io.sgs.app.Delivery;
import io.sgs.engine.store.Text;
import io.sgs.protocol.ChannelInfo;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One stored delivery: its code, the id of its session or channel, and its body after a 32-bit
 * length. The code's low four bits are its kind, and the high four its {@link Delivery}.
 */
@SuppressWarnings("ArrayRecordComponent") // Items are never compared.
public record Item(Kind kind, Delivery delivery, long address, byte[] body) {
  /** The order is part of the stored format. A single node stores only the first four. */
  public enum Kind {
    MESSAGE,
    BROADCAST,
    /** The body is the channel's id and name, as in the next two. */
    JOINED,
    LEFT,
    /** A leave that the client is not told of. */
    EXPELLED,
    /** The body is empty, or a 1 and the reason. */
    KICKED,
    /** Its player is logging in again. */
    REPLACED,
    /** The body is the stay that ends here, and then the session's channels, each with a length. */
    MOVED
  }

  private static final List<Kind> KINDS = List.of(Kind.values());
  private static final List<Delivery> DELIVERIES =
      List.of(
          Delivery.RELIABLE,
          Delivery.UNORDERED_RELIABLE,
          Delivery.ORDERED_UNRELIABLE,
          Delivery.UNRELIABLE);
  private static final int HEADER_BYTES = 1 + Long.BYTES + Integer.BYTES;

  public static Item message(long sessionId, byte[] payload, Delivery delivery) {
    return new Item(Kind.MESSAGE, delivery, sessionId, payload);
  }

  public static Item broadcast(long channelId, byte[] payload, Delivery delivery) {
    return new Item(Kind.BROADCAST, delivery, channelId, payload);
  }

  public static Item membership(Kind change, long sessionId, ChannelInfo channel) {
    return new Item(change, Delivery.RELIABLE, sessionId, encode(channel));
  }

  public static Item kicked(long sessionId, @Nullable String reason) {
    byte[] body = reason == null ? new byte[0] : Bytes.concat(new byte[] {1}, Text.encode(reason));
    return new Item(Kind.KICKED, Delivery.RELIABLE, sessionId, body);
  }

  public static Item replaced(long sessionId) {
    return new Item(Kind.REPLACED, Delivery.RELIABLE, sessionId, new byte[0]);
  }

  public static Item moved(long sessionId, int stay, List<ChannelInfo> channels) {
    var body = new ByteArrayOutputStream();
    body.writeBytes(Ints.toByteArray(stay));
    for (ChannelInfo channel : channels) {
      byte[] encoded = encode(channel);
      body.writeBytes(Ints.toByteArray(encoded.length));
      body.writeBytes(encoded);
    }
    return new Item(Kind.MOVED, Delivery.RELIABLE, sessionId, body.toByteArray());
  }

  /** The stored form of each item of a single node's log entry. */
  public static List<byte[]> split(byte[] entry) {
    return decodeAll(entry).stream().map(Item::encode).toList();
  }

  static List<Item> decodeAll(byte[] entry) {
    var items = new ArrayList<Item>();
    for (ByteBuffer in = ByteBuffer.wrap(entry); in.hasRemaining(); ) {
      Item item = read(in);
      if (item.kind == Kind.JOINED || item.kind == Kind.LEFT || item.kind == Kind.EXPELLED) {
        var unused = item.channel(); // so that damage shows here, where the record can be named
      }
      items.add(item);
    }
    return items;
  }

  static Item decode(byte[] one) {
    return read(ByteBuffer.wrap(one));
  }

  private static Item read(ByteBuffer in) {
    int code = in.get();
    return new Item(KINDS.get(code & 0xf), DELIVERIES.get(code >> 4), in.getLong(), sized(in));
  }

  private static byte[] sized(ByteBuffer in) {
    int length = in.getInt();
    Objects.checkFromIndexSize(in.position(), length, in.limit());
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }

  byte[] encode() {
    return ByteBuffer.allocate(HEADER_BYTES + body.length)
        .put((byte) (KINDS.indexOf(kind) | DELIVERIES.indexOf(delivery) << 4))
        .putLong(address)
        .putInt(body.length)
        .put(body)
        .array();
  }

  private static byte[] encode(ChannelInfo channel) {
    return Bytes.concat(Longs.toByteArray(channel.id()), Text.encode(channel.name()));
  }

  private static ChannelInfo decodeChannel(byte[] bytes) {
    return new ChannelInfo(
        Longs.fromByteArray(bytes), Text.decode(bytes, Long.BYTES, bytes.length - Long.BYTES));
  }

  /** The channel of a join or a leave. */
  public ChannelInfo channel() {
    return decodeChannel(body);
  }

  /** The reason for a kick. */
  public @Nullable String reason() {
    return body.length == 0 ? null : Text.decode(body, 1, body.length - 1);
  }

  /** The stay that a move ends. */
  public int stay() {
    return Ints.fromByteArray(body);
  }

  /** The channels of a session that moves. */
  public List<ChannelInfo> channels() {
    var channels = new ArrayList<ChannelInfo>();
    for (ByteBuffer in = ByteBuffer.wrap(body).position(Integer.BYTES); in.hasRemaining(); ) {
      channels.add(decodeChannel(sized(in)));
    }
    return channels;
  }
}
