package io.sgs.rooms;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lists the events that a class of {@link Room} sends. An event is a record of up to 30 booleans,
 * finite numbers, enums and strings, and goes by its simple name. Clients get the first 1,000 bytes
 * of a string.
 *
 * <p>An event reaches a connected client once and in order, as that client shows the event's tick.
 * A client that has no link misses it, so keep what must last in a {@link Synced} field.
 */
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Sends {
  /** The classes of the events. */
  Class<? extends Record>[] value();
}
