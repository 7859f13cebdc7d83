package io.sgs.rooms;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a field of an {@link Entity} or a {@link Room} that clients are sent whenever it changes. A
 * class may have 30 of them.
 *
 * <p>The field is a boolean, a number, an enum or a string. A whole number, or a fraction in its
 * steps, must stay within 2<sup>50</sup> either way, and never be NaN. A null string is sent as an
 * empty one. The strings of one class share 700 bytes of UTF-8 equally, and clients get as much of
 * each as fits.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Synced {
  /** Who is sent a field. Other clients see false, 0, null or an empty string in its place. */
  enum To {
    EVERYONE,
    /** The entity's owner, and the seats of its {@linkplain Entity#team team}. */
    TEAM,
    OWNER
  }

  /** Who is sent the field. A room's own fields go to everyone. */
  To to() default To.EVERYONE;

  /** A float or a double is rounded to a multiple of this. A larger step takes fewer bytes. */
  double step() default 0.001;

  /** Whether clients move a float or a double smoothly from each value to the next. */
  boolean interpolated() default true;

  /** For an angle, its full turn, such as {@code 2 * Math.PI}. Clients then turn the short way. */
  double period() default 0;
}
