package io.sgs.wire.players;

import java.util.regex.Pattern;

/**
 * How accounts use a login's name and a refusal's reason, as docs/reference/records-protocol.md
 * specifies.
 */
public final class AccountLogins {
  /** With this name, the password is a device's secret, and an unknown one makes a new guest. */
  public static final String GUEST = "sgs/guest";

  /** With this name, the password is the secret of a device that is linked already. */
  public static final String DEVICE = "sgs/device";

  /** Matches what {@link #reason} makes. Its groups are the code and the message. */
  public static final Pattern REASON = Pattern.compile("\\[([\\w.-]+)] (.*)", Pattern.DOTALL);

  private AccountLogins() {}

  public static String reason(String code, String message) {
    return "[" + code + "] " + message;
  }
}
