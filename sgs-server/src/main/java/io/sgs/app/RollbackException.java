package io.sgs.app;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Undoes a login or a message on purpose. Nothing is logged but its cause, if it has one.
 *
 * <p>Thrown from {@link AppListener#loggedIn}, its message is the reason that the client is given.
 * Thrown from {@link ClientSessionListener#receivedMessage}, it is passed to {@link
 * ClientSessionListener#messageFailed}. Anywhere else it is a failure like any other, unless it has
 * an {@link ErrorCode} for a back end.
 */
public class RollbackException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** A rollback that is not logged. */
  public RollbackException(String message) {
    this(message, null);
  }

  /** A rollback whose cause, unless it is null, is logged as a failure. */
  public RollbackException(String message, @Nullable Throwable cause) {
    super(requireNonNull(message, "message"), cause);
  }
}
