package io.sgs.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** News of one map, which takes as many messages as it needs. */
final class Update {
  private static final byte[] NULL = "null".getBytes(UTF_8);

  /** For the flags and the brackets that follow the entries. */
  private static final int TAIL_BYTES = 64;

  boolean opens;
  boolean completes;
  boolean closes;

  private final String kind;
  private final String id;
  private final Map<String, byte[]> pairs = new LinkedHashMap<>();

  Update(String kind, String id) {
    this.kind = kind;
    this.id = id;
  }

  /** Notes a key's latest value, or with null its removal. Returns the bytes that this takes. */
  int set(String key, byte @Nullable [] json) {
    byte[] quoted = Wire.quote(key);
    byte[] value = json == null ? NULL : json;
    ByteBuffer pair = ByteBuffer.allocate(quoted.length + value.length + 3);
    pairs.put(
        key, pair.put((byte) '[').put(quoted).put((byte) ',').put(value).put((byte) ']').array());
    return pair.capacity();
  }

  /** With {@code ends}, the last message also ends its transaction's changes. */
  void sendTo(Consumer<ByteBuffer> receiver, boolean ends) {
    ByteArrayOutputStream message = begin(opens);
    boolean empty = true;
    for (byte[] pair : pairs.values()) {
      if (!empty && message.size() + pair.length + TAIL_BYTES > Wire.MAX_MESSAGE_BYTES) {
        receiver.accept(finish(message, ""));
        message = begin(false);
      } else if (!empty) {
        message.write(',');
      }
      message.writeBytes(pair);
      empty = false;
    }
    receiver.accept(
        finish(message, flag("complete", completes) + flag("close", closes) + flag("end", ends)));
  }

  private ByteArrayOutputStream begin(boolean opening) {
    var message = new ByteArrayOutputStream(256);
    message.writeBytes(("{\"mirror\":\"" + kind + "\",\"map\":").getBytes(UTF_8));
    message.writeBytes(Wire.quote(id));
    message.writeBytes((flag("open", opening) + ",\"entries\":[").getBytes(UTF_8));
    return message;
  }

  private static ByteBuffer finish(ByteArrayOutputStream message, String flags) {
    message.writeBytes(("]" + flags + "}").getBytes(UTF_8));
    return ByteBuffer.wrap(message.toByteArray());
  }

  private static String flag(String name, boolean set) {
    return set ? ",\"" + name + "\":true" : "";
  }
}
