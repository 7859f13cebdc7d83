package io.sgs.app;

import org.jspecify.annotations.Nullable;

/** A message cannot be taken now. A listener throws this to be given the message again. */
public class MessageRejectedException extends ResourceUnavailableException {
  private static final long serialVersionUID = 1;

  public MessageRejectedException(@Nullable String message) {
    super(message);
  }

  public MessageRejectedException(@Nullable String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
