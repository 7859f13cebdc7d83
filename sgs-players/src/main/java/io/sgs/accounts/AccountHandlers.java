package io.sgs.accounts;

import static java.util.Objects.requireNonNullElse;

import io.sgs.accounts.AccountRequests.ChangePassword;
import io.sgs.accounts.AccountRequests.DeleteAccount;
import io.sgs.accounts.AccountRequests.GetAccount;
import io.sgs.accounts.AccountRequests.LinkDevice;
import io.sgs.accounts.AccountRequests.LinkProvider;
import io.sgs.accounts.AccountRequests.Register;
import io.sgs.accounts.AccountRequests.ResetPassword;
import io.sgs.accounts.AccountRequests.SetDisplayName;
import io.sgs.accounts.AccountRequests.Unlink;
import io.sgs.accounts.AccountRequests.UnlinkDevice;
import io.sgs.app.ClientSession;
import io.sgs.records.Api;
import io.sgs.records.Feature;
import io.sgs.records.Refusal;
import io.sgs.records.Request;
import java.util.function.BiConsumer;

/** Answers the {@link AccountRequests}. */
final class AccountHandlers implements Feature {
  @Override
  public void declare(Api api) {
    change(api, GetAccount.class, (session, request) -> {});
    change(
        api,
        SetDisplayName.class,
        (session, request) -> Accounts.get().setDisplayName(session.getName(), request.name()));
    change(
        api,
        Register.class,
        (session, request) ->
            Accounts.get().register(session.getName(), request.name(), request.password()));
    change(api, ChangePassword.class, AccountHandlers::changePassword);
    api.handle(
        ResetPassword.class,
        (session, request) -> Accounts.get().resetPassword(request.code(), request.password()));
    change(
        api,
        LinkProvider.class,
        (session, request) -> Accounts.get().linkProvider(session.getName(), request.token()));
    change(
        api,
        LinkDevice.class,
        (session, request) -> Accounts.get().linkDevice(session.getName(), request.secret()));
    change(
        api,
        UnlinkDevice.class,
        (session, request) -> Accounts.get().unlinkDevice(session.getName(), request.secret()));
    change(api, Unlink.class, AccountHandlers::unlink);
    api.handle(DeleteAccount.class, AccountHandlers::delete);
  }

  /** Fails the boot of a game that has forgotten the authenticator. */
  @Override
  public void booted() {
    Accounts.get();
  }

  private static <Q extends Record & Request<Account>> void change(
      Api api, Class<Q> type, BiConsumer<ClientSession, Q> handler) {
    api.answer(
        type,
        (session, request) -> {
          handler.accept(session, request);
          return accountOf(session);
        });
  }

  private static void changePassword(ClientSession session, ChangePassword request) {
    Accounts accounts = Accounts.get();
    accounts.checkPassword(session, request.password());
    accounts.setPassword(session.getName(), request.newPassword());
    accounts.unlinkDevices(session.getName(), request.deviceSecret());
  }

  private static void unlink(ClientSession session, Unlink request) {
    if (request.kind() == CredentialKind.PASSWORD) {
      Accounts.get().checkPassword(session, requireNonNullElse(request.password(), ""));
    }
    Accounts.get().unlink(session.getName(), request.kind(), request.name());
  }

  private static void delete(ClientSession session, DeleteAccount request) {
    if (accountOf(session).credentials().stream()
        .anyMatch(credential -> credential.kind() == CredentialKind.PASSWORD)) {
      Accounts.get().checkPassword(session, requireNonNullElse(request.password(), ""));
    }
    Accounts.get().delete(session.getName());
  }

  private static Account accountOf(ClientSession session) {
    Account account = Accounts.get().find(session.getName());
    if (account == null) {
      throw new Refusal("no_account", "This session has no account. Log in again.");
    }
    return account;
  }
}
