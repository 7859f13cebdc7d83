package io.sgs.auth;

/** What a client presents at login. */
public interface IdentityCredentials {
  /** Chooses the authenticators: only those that list this type are asked. */
  String getCredentialsType();
}
