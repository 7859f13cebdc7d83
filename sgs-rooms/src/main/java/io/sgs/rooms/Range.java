package io.sgs.rooms;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Limits a number in a room's input. Clients refuse to send a value outside it, and the server ends
 * the session of one that does. Without it, any finite value of the number's type is allowed.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Range {
  /** The least value that is allowed. */
  double min();

  /** The greatest value that is allowed. */
  double max();
}
