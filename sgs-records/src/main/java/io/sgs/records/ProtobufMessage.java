package io.sgs.records;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The numbers and inner messages of one Protocol Buffers message, for {@link KotlinType}. */
final class ProtobufMessage {
  private static final int VARINT = 0;
  private static final int FIXED_64 = 1;
  private static final int DELIMITED = 2;
  private static final int FIXED_32 = 5;

  private final Map<Integer, Long> numbers = new HashMap<>();
  private final Map<Integer, List<ByteBuffer>> parts = new HashMap<>();

  ProtobufMessage(ByteBuffer message) {
    ByteBuffer in = message.duplicate();
    while (in.hasRemaining()) {
      int tag = (int) takeVarint(in);
      int field = tag >>> 3;
      switch (tag & 7) {
        case VARINT -> numbers.put(field, takeVarint(in));
        case DELIMITED ->
            parts.computeIfAbsent(field, first -> new ArrayList<>()).add(takeDelimited(in));
        case FIXED_64 -> in.getLong();
        case FIXED_32 -> in.getInt();
        default ->
            throw new IllegalArgumentException(
                "Kotlin's metadata has the unknown tag %d. Build the game again.".formatted(tag));
      }
    }
  }

  /** Zero if the field is absent. */
  long number(int field) {
    return numbers.getOrDefault(field, 0L);
  }

  List<ProtobufMessage> messages(int field) {
    return parts.getOrDefault(field, List.of()).stream().map(ProtobufMessage::new).toList();
  }

  /** Reads a length, and returns that many bytes. */
  static ByteBuffer takeDelimited(ByteBuffer in) {
    int length = (int) takeVarint(in);
    ByteBuffer part = in.slice(in.position(), length);
    in.position(in.position() + length);
    return part;
  }

  private static long takeVarint(ByteBuffer in) {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.get();
      value |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }
}
