package io.sgs.accounts.client;

import java.io.IOException;

/** The server has said no to a login. Its message is for the player. */
public final class LoginRefusedException extends IOException {
  private static final long serialVersionUID = 1;

  private final String code;

  LoginRefusedException(String code, String message) {
    super(message);
    this.code = code;
  }

  /** What a program tells this refusal by, such as {@code banned} or {@code wrong_password}. */
  public String code() {
    return code;
  }
}
