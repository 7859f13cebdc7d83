package io.sgs.auth;

import static java.util.Objects.requireNonNull;

import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** A name and a password. The password is copied on the way in and out. */
public class NamePasswordCredentials implements IdentityCredentials {
  /** What {@link #getCredentialsType} returns. */
  public static final String TYPE_IDENTIFIER = "NameAndPasswordCredentials";

  private final String name;
  private final char[] password;
  private final @Nullable InetSocketAddress remoteAddress;

  /** Creates credentials with no remote address. */
  public NamePasswordCredentials(String name, char[] password) {
    this(name, password, null);
  }

  /** Creates the credentials of a login from this address. */
  public NamePasswordCredentials(
      String name, char[] password, @Nullable InetSocketAddress remoteAddress) {
    this.name = requireNonNull(name, "name");
    this.password = password.clone();
    this.remoteAddress = remoteAddress;
  }

  @Override
  public String getCredentialsType() {
    return TYPE_IDENTIFIER;
  }

  /** The name as the client sent it, unchecked. */
  public String getName() {
    return name;
  }

  /** A copy, which the caller may wipe. */
  public char[] getPassword() {
    return password.clone();
  }

  /** Where the login came from, or null if not over a network. */
  public @Nullable InetSocketAddress getRemoteAddress() {
    return remoteAddress;
  }
}
