package io.sgs.engine.serial;

import java.io.ObjectStreamClass;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A catalog entry, matched to the running game.
 *
 * @param description the stored one, under the names that the game now uses
 * @param type the class of that name, if the game still has one
 * @param current whether that class and its superclasses still have exactly the stored shape
 * @param descriptor the stored shape in java.io's terms
 * @param layout how {@link FastReader} reads an instance, if it can
 * @param constants an enum's constants by stored ordinal, with null for any that has gone
 * @param skipped in words, something stored that {@code type} has no place for, if there is any
 */
public record StoredClass(
    int id,
    ClassDescription description,
    @Nullable StoredClass parent,
    @Nullable Class<?> type,
    boolean current,
    ObjectStreamClass descriptor,
    @Nullable Layout layout,
    List<@Nullable Object> constants,
    @Nullable String skipped) {

  public String name() {
    return description.name();
  }
}
