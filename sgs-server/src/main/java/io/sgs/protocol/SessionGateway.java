package io.sgs.protocol;

import io.sgs.auth.IdentityCredentials;

/** Where a protocol hands in its logins. */
public interface SessionGateway {
  /**
   * Starts a login, once per link, on the link's executor. The answer comes later, never during
   * this call, as {@link SessionLink#loginAccepted} or {@link SessionLink#loginRefused}.
   *
   * @return where the link reports everything else that its client does
   */
  SessionInput login(SessionLink link, IdentityCredentials credentials);
}
