package io.sgs.records;

import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.ParameterizedType;
import org.jspecify.annotations.Nullable;

/** A request's record and its answer, which is null for {@code Void}. */
record RequestShape(RecordShape body, @Nullable Slot answer) {
  private record Answer(AnnotatedType type, KotlinType inKotlin) {}

  private static final ClassValue<RequestShape> SHAPES =
      new ClassValue<>() {
        @Override
        protected RequestShape computeValue(Class<?> type) {
          Answer answer = answerOf(type);
          if (answer == null) {
            throw new IllegalArgumentException(
                "%s does not say what its answer is. Make it implement Request<Void>, or Request of a type."
                    .formatted(type.getName()));
          }
          return new RequestShape(
              RecordShape.of(type),
              answer.type.getType() == Void.class
                  ? null
                  : Slot.of("the answer to " + type.getSimpleName(), answer.type, answer.inKotlin));
        }
      };

  static RequestShape of(Class<?> type) {
    return SHAPES.get(type);
  }

  private static @Nullable Answer answerOf(Class<?> type) {
    for (AnnotatedType parent : type.getAnnotatedInterfaces()) {
      if (parent instanceof AnnotatedParameterizedType generic
          && ((ParameterizedType) generic.getType()).getRawType() == Request.class) {
        return new Answer(
            generic.getAnnotatedActualTypeArguments()[0],
            KotlinType.supertypeOf(type, Request.class).argument(0));
      }
      Answer inherited = parent.getType() instanceof Class<?> plain ? answerOf(plain) : null;
      if (inherited != null) {
        return inherited;
      }
    }
    return null;
  }
}
