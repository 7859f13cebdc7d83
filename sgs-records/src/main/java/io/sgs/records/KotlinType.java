package io.sgs.records;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.annotation.Annotation;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a Kotlin type has its question marks, such as the one in {@code List<String?>}.
 *
 * <p>The compiler records them in full only in the {@code kotlin.Metadata} annotation of a class,
 * as the {@code Class} message of Kotlin's metadata.proto. The library that reads it needs Kotlin's
 * runtime, which a server or a client in Java lacks, so the few fields that matter are read here.
 */
record KotlinType(boolean nullable, List<KotlinType> arguments) {
  /** Stands for any type of a class that Kotlin did not compile. */
  static final KotlinType UNMARKED = new KotlinType(false, List.of());

  // Field numbers of metadata.proto, each after the name of its message.
  private static final int CLASS_SUPERTYPE = 6;
  private static final int CLASS_CONSTRUCTOR = 8;
  private static final int CONSTRUCTOR_FLAGS = 1;
  private static final int CONSTRUCTOR_PARAMETER = 2;
  private static final int PARAMETER_TYPE = 3;
  private static final int TYPE_ARGUMENT = 2;
  private static final int TYPE_NULLABLE = 3;
  private static final int TYPE_CLASS_NAME = 6;
  private static final int ARGUMENT_TYPE = 2;

  private static final int SECONDARY_CONSTRUCTOR = 1 << 4;

  KotlinType argument(int index) {
    return index < arguments.size() ? arguments.get(index) : UNMARKED;
  }

  /** The components of a record are the arguments of the result. */
  static KotlinType componentsOf(Class<?> record) {
    return classMessage(record).messages(CLASS_CONSTRUCTOR).stream()
        .filter(each -> (each.number(CONSTRUCTOR_FLAGS) & SECONDARY_CONSTRUCTOR) == 0)
        .findFirst()
        .map(primary -> typesOf(primary.messages(CONSTRUCTOR_PARAMETER), PARAMETER_TYPE))
        .map(components -> new KotlinType(false, components))
        .orElse(UNMARKED);
  }

  /** The type {@code parent}, as {@code type} lists it among its own supertypes. */
  static KotlinType supertypeOf(Class<?> type, Class<?> parent) {
    int name = strings(type, "d2").indexOf(parent.descriptorString());
    return classMessage(type).messages(CLASS_SUPERTYPE).stream()
        .filter(each -> each.number(TYPE_CLASS_NAME) == name)
        .findFirst()
        .map(KotlinType::of)
        .orElse(UNMARKED);
  }

  private static KotlinType of(ProtobufMessage type) {
    return new KotlinType(
        type.number(TYPE_NULLABLE) != 0, typesOf(type.messages(TYPE_ARGUMENT), ARGUMENT_TYPE));
  }

  private static List<KotlinType> typesOf(List<ProtobufMessage> holders, int field) {
    return holders.stream()
        .map(each -> each.messages(field).stream().map(KotlinType::of).findAny().orElse(UNMARKED))
        .toList();
  }

  /** After a zero that marks the encoding, each character is a byte. A table of names is first. */
  private static ProtobufMessage classMessage(Class<?> type) {
    String text = String.join("", strings(type, "d1"));
    if (!text.startsWith("\0")) {
      return new ProtobufMessage(ByteBuffer.allocate(0));
    }
    ByteBuffer bytes = ISO_8859_1.encode(text.substring(1));
    ProtobufMessage.takeDelimited(bytes);
    return new ProtobufMessage(bytes);
  }

  private static List<String> strings(Class<?> type, String element) {
    Annotation metadata = metadataOf(type);
    try {
      return metadata == null
          ? List.of()
          : List.of((String[]) metadata.annotationType().getMethod(element).invoke(metadata));
    } catch (ReflectiveOperationException failure) {
      throw new LinkageError("Cannot read the Kotlin metadata of " + type.getName(), failure);
    }
  }

  private static @Nullable Annotation metadataOf(Class<?> type) {
    for (Annotation each : type.getDeclaredAnnotations()) {
      if (each.annotationType().getName().equals("kotlin.Metadata")) {
        return each;
      }
    }
    return null;
  }
}
