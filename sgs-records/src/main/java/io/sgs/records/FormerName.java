package io.sgs.records;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets older clients reach a {@link Request} that has been renamed. The boot fails if another
 * request has one of these names, now or as a former one.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface FormerName {
  /** The simple names that the record has had. */
  String[] value();
}
