package io.sgs.accounts;

/** What a player shows to log in. */
public enum CredentialKind {
  /** A random secret that a device keeps: a guest's, or that of a player who stays logged in. */
  DEVICE,
  /** A login name and a password. An account has at most one. */
  PASSWORD,
  /** A JSON Web Token from an identity provider. */
  PROVIDER
}
