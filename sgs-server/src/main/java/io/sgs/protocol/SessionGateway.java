package io.sgs.protocol;

import io.sgs.auth.IdentityCredentials;

/** Where a protocol hands in its logins. The server implements this, and may add to it. */
public interface SessionGateway {
  /**
   * Starts a login, once per link, on the link's executor. The answer comes later, never during
   * this call, as {@link SessionLink#loginAccepted}, {@link SessionLink#loginRefused} or {@link
   * SessionLink#loginRedirected}.
   *
   * @return where the link reports everything else that its client does
   */
  SessionInput login(SessionLink link, IdentityCredentials credentials);

  /** As {@link #login}, for a session that outlives its link. */
  default ResumableInput loginResumable(ResumableLink link, IdentityCredentials credentials) {
    throw new UnsupportedOperationException("This gateway has no resumable sessions.");
  }

  /**
   * Continues a resumable session on a new link, in place of a login. The answer comes later, as
   * {@link ResumableLink#resumed} or {@link ResumableLink#ended}; or the link is aborted or moved,
   * and the client may try again.
   */
  default ResumableInput resume(ResumableLink link, ResumeRequest request) {
    throw new UnsupportedOperationException("This gateway has no resumable sessions.");
  }
}
