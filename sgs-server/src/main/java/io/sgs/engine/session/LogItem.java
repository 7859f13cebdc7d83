package io.sgs.engine.session;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import io.sgs.app.Delivery;
import io.sgs.engine.store.Text;
import io.sgs.protocol.ChannelInfo;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * One stored item of the delivery log: a code, the id of its session or channel, and its body after
 * a 32-bit length. The code's low four bits are its kind, and the high four its {@link Delivery}.
 */
@SuppressWarnings("ArrayRecordComponent") // Items are never compared.
public record LogItem(int kind, Delivery delivery, long address, byte[] body) {
  // The kinds are part of the stored format. A lone server stores only the first four.
  static final int MESSAGE = 0;
  static final int BROADCAST = 1;
  static final int JOIN = 2;
  static final int LEAVE = 3;
  static final int SILENT_LEAVE = 4;
  static final int DISCONNECT = 5;

  private static final List<Delivery> DELIVERIES =
      List.of(
          Delivery.RELIABLE,
          Delivery.UNORDERED_RELIABLE,
          Delivery.ORDERED_UNRELIABLE,
          Delivery.UNRELIABLE);
  private static final int HEADER_BYTES = 1 + Long.BYTES + Integer.BYTES;

  public LogItem(int kind, long address, byte[] body) {
    this(kind, Delivery.RELIABLE, address, body);
  }

  /** Reads items that lie end to end. */
  public static List<LogItem> decodeAll(byte[] bytes) {
    var items = new ArrayList<LogItem>();
    for (ByteBuffer in = ByteBuffer.wrap(bytes); in.hasRemaining(); ) {
      int code = in.get();
      items.add(new LogItem(code & 0xf, DELIVERIES.get(code >> 4), in.getLong(), readSized(in)));
    }
    return items;
  }

  /** Reads bytes that follow their 32-bit length. */
  public static byte[] readSized(ByteBuffer in) {
    int length = in.getInt();
    Objects.checkFromIndexSize(in.position(), length, in.limit());
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }

  public byte[] encode() {
    return ByteBuffer.allocate(HEADER_BYTES + body.length)
        .put((byte) (kind | DELIVERIES.indexOf(delivery) << 4))
        .putLong(address)
        .putInt(body.length)
        .put(body)
        .array();
  }

  public static byte[] encodeChannel(ChannelInfo channel) {
    return Bytes.concat(Longs.toByteArray(channel.id()), Text.encode(channel.name()));
  }

  public static ChannelInfo decodeChannel(byte[] bytes) {
    return new ChannelInfo(
        Longs.fromByteArray(bytes), Text.decode(bytes, Long.BYTES, bytes.length - Long.BYTES));
  }
}
