package io.sgs.engine.auth;

import javax.security.auth.login.FailedLoginException;
import org.jspecify.annotations.Nullable;

/** A refusal whose message is written for the player, unlike that of a game's own exception. */
public final class ExplainedLoginException extends FailedLoginException {
  private static final long serialVersionUID = 1;

  ExplainedLoginException(@Nullable String reason) {
    super(reason);
  }
}
