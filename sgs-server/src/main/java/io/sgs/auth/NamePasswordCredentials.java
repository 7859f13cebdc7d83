package io.sgs.auth;

import static java.util.Objects.requireNonNull;

import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** A name and a password. The password is copied on the way in and out. */
public class NamePasswordCredentials implements IdentityCredentials {
  public static final String TYPE_IDENTIFIER = "NameAndPasswordCredentials";

  private final String name;
  private final char[] password;
  private final @Nullable InetSocketAddress remoteAddress;

  public NamePasswordCredentials(String name, char[] password) {
    this(name, password, null);
  }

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

  public String getName() {
    return name;
  }

  public char[] getPassword() {
    return password.clone();
  }

  /** Where the login came from, or null if not over a network. */
  public @Nullable InetSocketAddress getRemoteAddress() {
    return remoteAddress;
  }
}
