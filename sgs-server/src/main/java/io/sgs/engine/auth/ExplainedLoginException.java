package io.sgs.engine.auth;

import javax.security.auth.login.FailedLoginException;
import org.jspecify.annotations.Nullable;

/** A refusal whose message is written for the player, unlike that of a game's own exception. */
public final class ExplainedLoginException extends FailedLoginException {
  private static final long serialVersionUID = 1;

  private final String code;

  ExplainedLoginException(@Nullable String reason) {
    this("refused", reason);
  }

  public ExplainedLoginException(String code, @Nullable String reason) {
    super(reason);
    this.code = code;
  }

  /** What the clients of {@code accounts} tell this refusal by. */
  public String code() {
    return code;
  }
}
