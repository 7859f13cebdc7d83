package io.sgs.accounts.client;

import static io.sgs.wire.players.AccountLogins.DEVICE;
import static io.sgs.wire.players.AccountLogins.GUEST;

import io.sgs.accounts.Account;
import io.sgs.accounts.AccountRequests.ChangePassword;
import io.sgs.accounts.AccountRequests.GetAccount;
import io.sgs.accounts.AccountRequests.LinkDevice;
import io.sgs.accounts.AccountRequests.UnlinkDevice;
import io.sgs.accounts.client.DeviceFile.Login;
import io.sgs.records.RequestFailedException;
import io.sgs.records.SimpleRecordClient;
import io.sgs.wire.players.AccountLogins;
import io.sgs.wire.players.RandomCodes;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * Logs a client in to a game that includes {@code Accounts.REQUESTS}, and keeps the device's secret
 * in a file. Requests that need no such secret, such as {@code Register}, go through the client
 * itself.
 *
 * <p>Each login first {@linkplain SimpleRecordClient#leave leaves} any session that the client has.
 * A login that the server's accounts refuse fails with a {@link LoginRefusedException}. A file that
 * cannot be read or written gives an {@code UncheckedIOException}.
 */
public final class AccountClient {
  /**
   * Why a session has ended.
   *
   * @param code what a program can test, or null if accounts did not end the session
   * @param message what the player may read
   */
  public record Reason(@Nullable String code, String message) {}

  private static final int SECRET_LENGTH = 48;

  private final SimpleRecordClient client;
  private final Properties server;
  private final DeviceFile file;

  /**
   * Creates one that has yet to log in.
   *
   * @param server {@code host}, {@code port}, and the rest of {@link SimpleRecordClient#login}
   * @param file where the secret is kept; use one for each game and server
   */
  public AccountClient(SimpleRecordClient client, Properties server, Path file) {
    this.client = client;
    this.server = (Properties) server.clone();
    this.file = new DeviceFile(file);
  }

  /**
   * Logs in as this device's player, or if it has none, as a new guest. If the device has been
   * unlinked, this fails once with {@code unknown_device}, so that the game can ask for a password.
   */
  public CompletableFuture<Account> login() {
    Login saved = file.read();
    Login login = saved != null ? saved : new Login(GUEST, RandomCodes.next(SECRET_LENGTH));
    if (saved == null) {
      // The secret is saved first, so that a login whose answer is lost can be repeated.
      file.write(login);
    }
    return login(login.name(), login.secret())
        .whenComplete(
            (account, failure) -> {
              if (failure == null && login.name().equals(GUEST)) {
                file.write(new Login(DEVICE, login.secret()));
              } else if (failure != null
                  && failure.getCause() instanceof LoginRefusedException refusal
                  && refusal.code().equals("unknown_device")) {
                file.delete();
              }
            });
  }

  /** Logs in with a login name and a password. The device's own player stays as it is. */
  public CompletableFuture<Account> login(String name, String password) {
    return client
        .leave()
        .thenCompose(left -> client.login(name, password, server))
        .exceptionally(AccountClient::withCode)
        .thenCompose(accepted -> client.request(new GetAccount()));
  }

  /** Logs in with an identity provider's token. A user who is new to the game gets an account. */
  public CompletableFuture<Account> loginWithToken(String token) {
    return login("", token);
  }

  /**
   * Makes the logged-in player this device's player, for {@link #login()}. If that was a guest, the
   * guest cannot log in again.
   */
  public CompletableFuture<Account> remember() {
    Login before = file.read();
    String secret = RandomCodes.next(SECRET_LENGTH);
    return client
        .request(new LinkDevice(secret))
        .thenCompose(
            linked -> {
              file.write(new Login(DEVICE, secret));
              return unlink(before);
            })
        .thenCompose(unlinked -> client.request(new GetAccount()));
  }

  /**
   * Unlinks this device, if it is the logged-in player's, and logs out. For a guest, it fails with
   * {@code last_credential}, and the session goes on.
   */
  public CompletableFuture<@Nullable Void> signOut() {
    return unlink(file.read())
        .thenCompose(
            unlinked -> {
              if (unlinked) {
                file.delete();
              }
              return client.leave();
            });
  }

  /** The result is false if there is no secret, or it is another player's. */
  private CompletableFuture<Boolean> unlink(@Nullable Login saved) {
    return saved == null
        ? CompletableFuture.completedFuture(false)
        : client
            .request(new UnlinkDevice(saved.secret()))
            .thenApply(account -> true)
            .exceptionallyCompose(
                failure ->
                    failure.getCause() instanceof RequestFailedException refusal
                            && refusal.code().equals("taken")
                        ? CompletableFuture.completedFuture(false)
                        : CompletableFuture.failedFuture(failure));
  }

  /** Changes the password. The player's other devices must then log in with the new one. */
  public CompletableFuture<Account> changePassword(String password, String newPassword) {
    Login saved = file.read();
    return client.request(
        new ChangePassword(password, newPassword, saved == null ? null : saved.secret()));
  }

  /**
   * Splits the reason of a session's end. Accounts give the codes {@code banned}, {@code deleted}
   * and {@code password_reset}.
   */
  public static Reason readReason(@Nullable String reason) {
    String text = reason == null ? "" : reason;
    Matcher parts = AccountLogins.REASON.matcher(text);
    return parts.matches() ? new Reason(parts.group(1), parts.group(2)) : new Reason(null, text);
  }

  private static @Nullable Void withCode(Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    Reason reason = readReason(cause == null ? null : cause.getMessage());
    String code = reason.code();
    throw new CompletionException(
        code == null ? cause : new LoginRefusedException(code, reason.message()));
  }
}
