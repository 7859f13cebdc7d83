package io.sgs.records;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.FloatNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.sgs.wire.schema.Type;
import io.sgs.wire.schema.Type.Kind;
import java.lang.invoke.MethodType;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Arrays;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values that have no parts. Nothing is coerced: "1" is no number, and 1.5 no integer. */
enum Scalar implements Shape {
  BOOLEAN(Boolean.class, Kind.BOOLEAN, "true or false"),
  BYTE(Byte.class, Kind.INT8, "a whole number from -128 to 127"),
  SHORT(Short.class, Kind.INT16, "a whole number from -32768 to 32767"),
  INT(Integer.class, Kind.INT32, "a whole number from -2147483648 to 2147483647"),
  LONG(Long.class, Kind.INT64, "a whole number from -9007199254740991 to 9007199254740991"),
  FLOAT(Float.class, Kind.FLOAT32, "a finite number that fits a float"),
  DOUBLE(Double.class, Kind.FLOAT64, "a finite number"),
  STRING(String.class, Kind.STRING, "a string"),
  BIG_INTEGER(BigInteger.class, Kind.BIG_INTEGER, "a string of up to 1000 digits"),
  ID(UUID.class, Kind.UUID, "a UUID in a string"),
  INSTANT(Instant.class, Kind.INSTANT, "a time such as 2030-01-01T00:00:00Z");

  /** Beyond this, JavaScript would round a number without a word. */
  static final long MAX_SAFE_INTEGER = (1L << 53) - 1;

  private static final Pattern DIGITS = Pattern.compile("-?[0-9]{1,1000}");
  private static final Pattern UUID_FORM =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private final Class<?> type;
  private final Kind kind;
  private final String expected;

  Scalar(Class<?> type, Kind kind, String expected) {
    this.type = type;
    this.kind = kind;
    this.expected = expected;
  }

  static @Nullable Scalar of(Class<?> type) {
    Class<?> boxed = MethodType.methodType(type).wrap().returnType();
    return Arrays.stream(values()).filter(each -> each.type == boxed).findAny().orElse(null);
  }

  @Override
  public JsonNode toJson(Object value, boolean strict) {
    return switch (this) {
      case BOOLEAN -> BooleanNode.valueOf((Boolean) value);
      case BYTE, SHORT, INT, LONG -> {
        long number = ((Number) value).longValue();
        if (number > MAX_SAFE_INTEGER || number < -MAX_SAFE_INTEGER) {
          throw new Mismatch(
              "is " + number + ", which JavaScript would round. Make it a BigInteger or a String");
        }
        yield LongNode.valueOf(number);
      }
      case FLOAT, DOUBLE -> {
        check(Double.isFinite(((Number) value).doubleValue()));
        yield this == FLOAT ? FloatNode.valueOf((Float) value) : DoubleNode.valueOf((Double) value);
      }
      case STRING, BIG_INTEGER, ID, INSTANT -> TextNode.valueOf(value.toString());
    };
  }

  @Override
  public Object fromJson(JsonNode json, boolean strict) {
    return switch (this) {
      case BOOLEAN -> {
        check(json.isBoolean());
        yield json.booleanValue();
      }
      case BYTE -> (byte) whole(json, Byte.MIN_VALUE, Byte.MAX_VALUE);
      case SHORT -> (short) whole(json, Short.MIN_VALUE, Short.MAX_VALUE);
      case INT -> (int) whole(json, Integer.MIN_VALUE, Integer.MAX_VALUE);
      case LONG -> whole(json, -MAX_SAFE_INTEGER, MAX_SAFE_INTEGER);
      case FLOAT -> {
        check(json.isNumber() && Float.isFinite(json.floatValue()));
        yield json.floatValue();
      }
      case DOUBLE -> {
        check(json.isNumber() && Double.isFinite(json.doubleValue()));
        yield json.doubleValue();
      }
      case STRING -> text(json);
      case BIG_INTEGER -> new BigInteger(text(json, DIGITS));
      case ID -> UUID.fromString(text(json, UUID_FORM));
      case INSTANT -> instant(text(json));
    };
  }

  /** Some languages write every number with a point, so 2.0 is whole. */
  private long whole(JsonNode json, long least, long most) {
    check(json.canConvertToExactIntegral() && json.canConvertToLong());
    check(json.longValue() >= least && json.longValue() <= most);
    return json.longValue();
  }

  private String text(JsonNode json) {
    check(json.isTextual());
    return json.textValue();
  }

  private String text(JsonNode json, Pattern form) {
    check(form.matcher(text(json)).matches());
    return json.textValue();
  }

  private Instant instant(String text) {
    try {
      return Instant.parse(text);
    } catch (DateTimeException malformed) {
      throw new Mismatch("must be " + expected);
    }
  }

  private void check(boolean fits) {
    if (!fits) {
      throw new Mismatch("must be " + expected);
    }
  }

  @Override
  public Type describe(Declarations declarations) {
    return Type.of(kind);
  }
}
