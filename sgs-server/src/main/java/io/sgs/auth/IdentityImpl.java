package io.sgs.auth;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** An identity that is only a name. */
public class IdentityImpl implements Identity, Serializable {
  private static final long serialVersionUID = 1;

  private final String name;

  /** Creates an identity that equals every other of this class and name. */
  public IdentityImpl(String name) {
    this.name = requireNonNull(name, "name");
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public void notifyLoggedIn() {}

  @Override
  public void notifyLoggedOut() {}

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof IdentityImpl that && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
