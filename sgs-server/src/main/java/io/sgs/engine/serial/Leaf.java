package io.sgs.engine.serial;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The fast form's codecs for JDK values that hold no other object. Classes match exactly. */
@SuppressWarnings("JavaUtilDate")
enum Leaf {
  STRING(3, String.class),
  BOOLEAN(4, Boolean.class),
  BYTE(5, Byte.class),
  SHORT(6, Short.class),
  CHARACTER(7, Character.class),
  INTEGER(8, Integer.class),
  LONG(9, Long.class),
  FLOAT(10, Float.class),
  DOUBLE(11, Double.class),
  BIG_INTEGER(12, BigInteger.class),
  BIG_DECIMAL(13, BigDecimal.class),
  UNIQUE_ID(14, UUID.class),
  INSTANT(15, Instant.class),
  DURATION(16, Duration.class),
  DATE(17, Date.class),
  BOOLEANS(18, boolean[].class),
  BYTES(19, byte[].class),
  SHORTS(20, short[].class),
  CHARS(21, char[].class),
  INTS(22, int[].class),
  LONGS(23, long[].class),
  FLOATS(24, float[].class),
  DOUBLES(25, double[].class),
  EMPTY_LIST(26, Collections.emptyList().getClass()),
  EMPTY_SET(27, Collections.emptySet().getClass()),
  EMPTY_MAP(28, Collections.emptyMap().getClass()),
  RANDOM(29, Random.class);

  private static final @Nullable Leaf[] BY_TAG = new Leaf[Tag.CLASS_BASE];
  private static final Map<Class<?>, Leaf> BY_TYPE = new HashMap<>();

  static {
    for (Leaf leaf : values()) {
      BY_TAG[leaf.tag] = leaf;
      BY_TYPE.put(leaf.type, leaf);
    }
  }

  final int tag;

  /**
   * Whether an instance that is referred to twice stays one instance. The other leaves are values,
   * whose identity means nothing.
   */
  final boolean hasIdentity;

  private final Class<?> type;

  Leaf(int tag, Class<?> type) {
    this.tag = tag;
    this.type = type;
    hasIdentity =
        type == String.class || type == Date.class || type == Random.class || type.isArray();
  }

  static @Nullable Leaf of(Class<?> type) {
    return BY_TYPE.get(type);
  }

  static @Nullable Leaf withTag(int tag) {
    return BY_TAG[tag];
  }

  /**
   * Returns the leaf for a primitive type code, or null for any other code. A primitive field is
   * stored as its box is, without the tag.
   */
  static @Nullable Leaf boxOf(char code) {
    return switch (code) {
      case 'Z' -> BOOLEAN;
      case 'B' -> BYTE;
      case 'S' -> SHORT;
      case 'C' -> CHARACTER;
      case 'I' -> INTEGER;
      case 'J' -> LONG;
      case 'F' -> FLOAT;
      case 'D' -> DOUBLE;
      default -> null;
    };
  }

  void write(Object value, Output out) throws IOException {
    out.write(tag);
    switch (this) {
      case STRING -> out.writeString((String) value);
      case BOOLEAN -> out.write((Boolean) value ? 1 : 0);
      case BYTE -> out.write((Byte) value);
      case SHORT -> out.writeShort((Short) value);
      case CHARACTER -> out.writeShort((Character) value);
      case INTEGER -> out.writeSigned(((Integer) value).longValue());
      case LONG -> out.writeSigned((Long) value);
      case FLOAT -> out.writeInt(Float.floatToIntBits((Float) value));
      case DOUBLE -> out.writeLong(Double.doubleToLongBits((Double) value));
      case BIG_INTEGER -> out.writeBytes(((BigInteger) value).toByteArray());
      case BIG_DECIMAL -> {
        out.writeBytes(((BigDecimal) value).unscaledValue().toByteArray());
        out.writeSigned(((BigDecimal) value).scale());
      }
      case UNIQUE_ID -> {
        out.writeLong(((UUID) value).getMostSignificantBits());
        out.writeLong(((UUID) value).getLeastSignificantBits());
      }
      case INSTANT -> {
        var instant = (Instant) value;
        out.writeSigned(instant.getEpochSecond());
        out.writeUnsigned(instant.getNano());
      }
      case DURATION -> {
        var duration = (Duration) value;
        out.writeSigned(duration.getSeconds());
        out.writeUnsigned(duration.getNano());
      }
      case DATE -> out.writeSigned(((Date) value).getTime());
      case RANDOM -> RandomState.write((Random) value, out);
      case BYTES -> out.writeBytes((byte[]) value);
      case BOOLEANS, SHORTS, CHARS, INTS, LONGS, FLOATS, DOUBLES -> writeArray(value, out);
      case EMPTY_LIST, EMPTY_SET, EMPTY_MAP -> {}
    }
  }

  Object read(Input in) throws IOException {
    return switch (this) {
      case STRING -> in.readString();
      case BOOLEAN -> in.readByte() != 0;
      case BYTE -> in.readByte();
      case SHORT -> in.readShort();
      case CHARACTER -> (char) in.readShort();
      case INTEGER -> (int) in.readSigned();
      case LONG -> in.readSigned();
      case FLOAT -> Float.intBitsToFloat(in.readInt());
      case DOUBLE -> Double.longBitsToDouble(in.readLong());
      case BIG_INTEGER -> new BigInteger(in.readBytes());
      case BIG_DECIMAL -> new BigDecimal(new BigInteger(in.readBytes()), (int) in.readSigned());
      case UNIQUE_ID -> new UUID(in.readLong(), in.readLong());
      case INSTANT -> Instant.ofEpochSecond(in.readSigned(), in.readUnsigned());
      case DURATION -> Duration.ofSeconds(in.readSigned(), in.readUnsigned());
      case DATE -> new Date(in.readSigned());
      case RANDOM -> RandomState.read(in);
      case BYTES -> in.readBytes();
      case BOOLEANS, SHORTS, CHARS, INTS, LONGS, FLOATS, DOUBLES -> readArray(in);
      case EMPTY_LIST -> Collections.emptyList();
      case EMPTY_SET -> Collections.emptySet();
      case EMPTY_MAP -> Collections.emptyMap();
    };
  }

  private int elementBytes() {
    return switch (this) {
      case SHORTS, CHARS -> 2;
      case INTS, FLOATS -> 4;
      case LONGS, DOUBLES -> 8;
      default -> 1;
    };
  }

  private void writeArray(Object array, Output out) {
    int length = Array.getLength(array);
    out.writeUnsigned(length);
    ByteBuffer view = out.view((long) length * elementBytes());
    switch (this) {
      case SHORTS -> view.asShortBuffer().put((short[]) array);
      case CHARS -> view.asCharBuffer().put((char[]) array);
      case INTS -> view.asIntBuffer().put((int[]) array);
      case LONGS -> view.asLongBuffer().put((long[]) array);
      case FLOATS -> view.asFloatBuffer().put((float[]) array);
      case DOUBLES -> view.asDoubleBuffer().put((double[]) array);
      default -> {
        for (boolean element : (boolean[]) array) {
          view.put((byte) (element ? 1 : 0));
        }
      }
    }
  }

  private Object readArray(Input in) throws IOException {
    return readElements(in, in.readCount(elementBytes()));
  }

  /** Returns the leaf for an array of this box's primitive type. */
  Leaf arrayOfPrimitives() {
    return requireNonNull(withTag(tag - BOOLEAN.tag + BOOLEANS.tag));
  }

  /** Both forms store the elements of a primitive array alike. */
  Object readElements(Input in, int length) throws IOException {
    ByteBuffer view = in.view((long) length * elementBytes());
    Object array = Array.newInstance(type.getComponentType(), length);
    switch (this) {
      case BYTES -> view.get((byte[]) array);
      case SHORTS -> view.asShortBuffer().get((short[]) array);
      case CHARS -> view.asCharBuffer().get((char[]) array);
      case INTS -> view.asIntBuffer().get((int[]) array);
      case LONGS -> view.asLongBuffer().get((long[]) array);
      case FLOATS -> view.asFloatBuffer().get((float[]) array);
      case DOUBLES -> view.asDoubleBuffer().get((double[]) array);
      default -> {
        for (int i = 0; i < length; i++) {
          ((boolean[]) array)[i] = view.get() != 0;
        }
      }
    }
    return array;
  }
}
