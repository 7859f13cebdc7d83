package io.sgs.accounts;

import io.sgs.records.Request;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Accounts#REQUESTS} lets a player ask. Most answer with the account as it then is. The
 * records that hold a secret leave it out of their text.
 */
public final class AccountRequests {
  private AccountRequests() {}

  /** Changes nothing. */
  public record GetAccount() implements Request<Account> {}

  /** Calls {@link Accounts#setDisplayName}. */
  public record SetDisplayName(String name) implements Request<Account> {}

  /** Calls {@link Accounts#register}. */
  public record Register(String name, String password) implements Request<Account> {
    @Override
    public String toString() {
      return "Register";
    }
  }

  /**
   * Replaces the password, and unlinks the player's other devices.
   *
   * @param deviceSecret the secret of the device that asks, if it has one
   */
  public record ChangePassword(String password, String newPassword, @Nullable String deviceSecret)
      implements Request<Account> {
    @Override
    public String toString() {
      return "ChangePassword";
    }
  }

  /** Calls {@link Accounts#resetPassword}. Any player may ask, such as a new guest. */
  public record ResetPassword(String code, String password) implements Request<Void> {
    @Override
    public String toString() {
      return "ResetPassword";
    }
  }

  /** Calls {@link Accounts#linkProvider}. */
  public record LinkProvider(String token) implements Request<Account> {
    @Override
    public String toString() {
      return "LinkProvider";
    }
  }

  /** Calls {@link Accounts#linkDevice}. */
  public record LinkDevice(String secret) implements Request<Account> {
    @Override
    public String toString() {
      return "LinkDevice";
    }
  }

  /** Calls {@link Accounts#unlinkDevice}. */
  public record UnlinkDevice(String secret) implements Request<Account> {
    @Override
    public String toString() {
      return "UnlinkDevice";
    }
  }

  /**
   * Calls {@link Accounts#unlink}.
   *
   * @param password needed to unlink the password, because the player could then register another
   */
  public record Unlink(CredentialKind kind, String name, @Nullable String password)
      implements Request<Account> {
    @Override
    public String toString() {
      return "Unlink";
    }
  }

  /**
   * Calls {@link Accounts#delete}, so the session ends in place of an answer.
   *
   * @param password needed if the account has one
   */
  public record DeleteAccount(@Nullable String password) implements Request<Void> {
    @Override
    public String toString() {
      return "DeleteAccount";
    }
  }
}
