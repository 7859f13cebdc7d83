package io.sgs.app;

import org.jspecify.annotations.Nullable;

/**
 * Marks an exception as a refusal that a program can act on. If a {@link CallHandler} throws one,
 * nothing is logged, and the back end gets its code, message and field as JSON. The status is 400
 * for the code {@code bad_request}, and 422 for any other.
 */
public interface ErrorCode {
  /** What the caller's program tells this refusal by. */
  String code();

  /** The path of the request's field that is at fault, or null. */
  @Nullable String field();

  /**
   * Whether the same work is likely to succeed later. A task has no caller to tell, so it is then
   * retried, and not dropped.
   */
  default boolean isTemporary() {
    return false;
  }
}
