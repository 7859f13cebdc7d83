package io.sgs.auth;

/** What a client presents at login. */
public interface IdentityCredentials {
  String getCredentialsType();
}
