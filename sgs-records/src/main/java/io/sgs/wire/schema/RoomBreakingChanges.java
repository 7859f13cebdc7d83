package io.sgs.wire.schema;

import io.sgs.wire.schema.RoomSchema.Field;
import io.sgs.wire.schema.RoomSchema.Kind;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a new build of one room breaks for the clients of an old one.
 *
 * <p>A client learns the room's fields as it joins, and matches them by name. So their order, their
 * steps and all additions to what it receives are harmless. It sends zero for a field of the input
 * that it does not know, and leaves out one that the room does not know.
 */
final class RoomBreakingChanges {
  private static final String GONE = "It is gone, and old clients expect it.";

  private final RoomSchema old;
  private final RoomSchema current;

  /** Takes a path and a sentence. */
  private final BiConsumer<String, String> report;

  RoomBreakingChanges(RoomSchema old, RoomSchema current, BiConsumer<String, String> report) {
    this.old = old;
    this.current = current;
    this.report = report;
  }

  void compare(String room) {
    compareReceived(room + " state", old.state(), current.state());
    for (Field after : current.input().fields()) {
      compareInput(room + " input." + after.name(), find(old.input(), after.name()), after);
    }
    compareKinds(room + " entity ", old.entities(), current.entities());
    compareKinds(room + " event ", old.events(), current.events());
  }

  private void compareKinds(String prefix, List<Kind> was, List<Kind> now) {
    for (Kind before : was) {
      String path = prefix + before.name();
      now.stream()
          .filter(after -> after.name().equals(before.name()))
          .findAny()
          .ifPresentOrElse(
              after -> compareReceived(path, before, after), () -> report.accept(path, GONE));
    }
  }

  private void compareReceived(String kind, Kind was, Kind now) {
    for (Field before : was.fields()) {
      String path = kind + "." + before.name();
      Field after = find(now, before.name());
      if (after == null) {
        report.accept(path, GONE);
        continue;
      }
      if (after.type().nullable() && !before.type().nullable()) {
        report.accept(path, "It may now be null, which old clients do not expect.");
      }
      if (isEnum(before) && isEnum(after)) {
        for (String constant : missingFrom(old.constantsOf(before), current.constantsOf(after))) {
          report.accept(
              path, "The constant " + constant + " is new, and old clients do not know it.");
        }
      } else if (!holds(before, after)) {
        reportChangedType(path, before, after, "get what they cannot read");
      }
    }
  }

  private void compareInput(String path, @Nullable Field before, Field after) {
    if (before == null) {
      if (least(after) > 0 || greatest(after) < 0) {
        report.accept(path, "It is new, and its range leaves out the 0 that old clients send.");
      }
    } else if (isEnum(before) && isEnum(after)) {
      for (String constant : missingFrom(current.constantsOf(after), old.constantsOf(before))) {
        report.accept(path, "The constant " + constant + " is gone, and old clients may send it.");
      }
    } else if (isNumber(before) && isNumber(after) && (isFraction(after) || !isFraction(before))) {
      if (isOutside(least(before), after) || isOutside(greatest(before), after)) {
        report.accept(path, "Its range is narrower, so old clients may send what does not fit.");
      }
    } else if (before.type().kind() != after.type().kind()) {
      reportChangedType(path, before, after, "send what does not fit");
    }
  }

  /** Whether a field that is no enum can take another's values. A fraction may lose precision. */
  private static boolean holds(Field reader, Field written) {
    if (!isNumber(reader) || !isNumber(written)) {
      return reader.type().kind() == written.type().kind();
    }
    return isFraction(reader)
        || (!isFraction(written)
            && least(written) >= -limitOf(reader) - 1
            && greatest(written) <= limitOf(reader));
  }

  /** A float's limits were rounded to floats, so the value must be too. */
  private static boolean isOutside(double value, Field field) {
    double sent = field.type().kind() == Type.Kind.FLOAT32 ? (float) value : value;
    return sent < least(field) || sent > greatest(field);
  }

  private static double least(Field field) {
    return field.min() != null ? field.min() : -limitOf(field) - (isFraction(field) ? 0 : 1);
  }

  private static double greatest(Field field) {
    return field.max() != null ? field.max() : limitOf(field);
  }

  /** The greatest value of the field's type, or 0 if that is no number. */
  private static double limitOf(Field field) {
    return switch (field.type().kind()) {
      case INT8 -> Byte.MAX_VALUE;
      case INT16 -> Short.MAX_VALUE;
      case INT32 -> Integer.MAX_VALUE;
      case INT64 -> 0x1p53;
      case FLOAT32 -> Float.MAX_VALUE;
      case FLOAT64 -> Double.MAX_VALUE;
      default -> 0;
    };
  }

  private static boolean isNumber(Field field) {
    return limitOf(field) > 0;
  }

  private static boolean isFraction(Field field) {
    return field.type().kind() == Type.Kind.FLOAT32 || field.type().kind() == Type.Kind.FLOAT64;
  }

  private static boolean isEnum(Field field) {
    return field.type().kind() == Type.Kind.NAMED;
  }

  private static List<String> missingFrom(List<String> known, List<String> constants) {
    return constants.stream().filter(constant -> !known.contains(constant)).toList();
  }

  private static @Nullable Field find(Kind kind, String name) {
    return kind.fields().stream().filter(field -> field.name().equals(name)).findAny().orElse(null);
  }

  private void reportChangedType(String path, Field before, Field after, String effect) {
    report.accept(
        path,
        "It was %s and is now %s, so old clients may %s."
            .formatted(before.type().label(), after.type().label(), effect));
  }
}
