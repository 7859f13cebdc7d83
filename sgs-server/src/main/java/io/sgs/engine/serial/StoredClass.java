package io.sgs.engine.serial;

import java.io.ObjectStreamClass;
import org.jspecify.annotations.Nullable;

/**
 * A catalog entry, matched to the running game.
 *
 * @param local the class of that name, if the game still has one
 * @param current whether that class and its superclasses still have exactly the stored shape
 * @param descriptor the stored shape in java.io's terms
 */
record StoredClass(
    int id,
    ClassDescription description,
    @Nullable StoredClass parent,
    @Nullable LocalClass local,
    boolean current,
    ObjectStreamClass descriptor) {}
