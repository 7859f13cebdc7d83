package io.sgs.engine.delivery;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import io.sgs.engine.store.Text;
import io.sgs.protocol.ChannelInfo;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * One stored delivery: its kind, the id of its session or channel, and its body after a 32-bit
 * length. The body of a join or a leave is the channel's id and name.
 */
@SuppressWarnings("ArrayRecordComponent") // Items are never compared.
public record Item(byte kind, long address, byte[] body) {
  // The codes are part of the stored format.
  static final byte MESSAGE = 0;
  static final byte BROADCAST = 1;
  static final byte JOINED = 2;
  static final byte LEFT = 3;

  private static final int HEADER_BYTES = 1 + Long.BYTES + Integer.BYTES;

  public static Item message(long sessionId, byte[] payload) {
    return new Item(MESSAGE, sessionId, payload);
  }

  public static Item broadcast(long channelId, byte[] payload) {
    return new Item(BROADCAST, channelId, payload);
  }

  public static Item joined(long sessionId, ChannelInfo channel) {
    return new Item(JOINED, sessionId, encode(channel));
  }

  public static Item left(long sessionId, ChannelInfo channel) {
    return new Item(LEFT, sessionId, encode(channel));
  }

  private static byte[] encode(ChannelInfo channel) {
    return Bytes.concat(Longs.toByteArray(channel.id()), Text.encode(channel.name()));
  }

  static List<Item> decodeAll(byte[] entry) {
    var items = new ArrayList<Item>();
    for (ByteBuffer in = ByteBuffer.wrap(entry); in.hasRemaining(); ) {
      var item = new Item(in.get(), in.getLong(), new byte[in.getInt()]);
      in.get(item.body);
      items.add(item);
    }
    return items;
  }

  int storedBytes() {
    return HEADER_BYTES + body.length;
  }

  void writeTo(ByteBuffer out) {
    out.put(kind).putLong(address).putInt(body.length).put(body);
  }

  /** The channel of a join or a leave. */
  ChannelInfo channel() {
    return new ChannelInfo(
        Longs.fromByteArray(body), Text.decode(body, Long.BYTES, body.length - Long.BYTES));
  }
}
